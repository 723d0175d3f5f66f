"""DiTiC's tiles, dice and markers."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Final

from games.boards.interface import Piece
from games.boards.paint import FLIP_ICON, PAINTS, counter, die_face, shape, square, strokes
from games.rules.ditic.material import BASE_FACE, COLOURS

SAND, SEAM, OUTLINE = "#dcbf8c", "#7d5f36", "#2a1c0e"

CORNER_FILLS: Final = {"R": "#d3322b", "B": "#62b0fa", "K": "#26262c", "W": "#fff"}
"""Four steps of lightness, so that they also differ in grey."""
_CORNER_INKS = {"R": "#fff", "B": "#0c3566", "K": "#fff", "W": "#4a4032"}
_CORNER_DIRECTIONS = ((-1, -1), (1, -1), (1, 1), (-1, 1))

QUARTERS: Final = tuple(
    f"h{-40 * x}a40 40 0 0 {int(x == y)} {40 * x} {-40 * y}z" for x, y in _CORNER_DIRECTIONS
)
"""Path data for each corner of a tile, from that corner."""

_DIAGONAL, _OTHER_DIAGONAL = [(-1, 1), (1, -1)], [(-1, -1), (1, 1)]
PIPS: Final = {
    1: [(0, 0)],
    2: _DIAGONAL,
    3: [*_DIAGONAL, (0, 0)],
    4: [*_DIAGONAL, *_OTHER_DIAGONAL],
    5: [*_DIAGONAL, *_OTHER_DIAGONAL, (0, 0)],
    6: [*_DIAGONAL, *_OTHER_DIAGONAL, (-1, 0), (1, 0)],
}

_BEADS: Final[list[Sequence[tuple[float, float]]]] = [
    [(0, 0)],
    [(-1, 0), (1, 0)],
    [(0, -1), (-1, 0.8), (1, 0.8)],
    _CORNER_DIRECTIONS,
]

_ACTIONS = {
    "draw": "M-25-25h50v50h-50zM0-12v24M-12 0h24",
    "turn": "M24 8A25 25 0 1 1 19-16M22-31v17h-17",
    "flip": FLIP_ICON,
    "none": "M0-25a25 25 0 1 0 .1 0M-17 17l34-34",
    "single": "M-26 0h50M8-17 25 0 8 17",
    "double": "M-26-16h50m-11-11 12 11-12 11M-26 16h50m-11-11 12 11-12 11",
}
_SHIELD = (
    '<path d="m0-50 13 5v9q0 11-13 17-13-6-13-17v-9z" fill="#ffe9a8" stroke="#5c4108" stroke-width="3"/>'
    '<path d="m-6-35 5 5 7-10" fill="none" stroke="#5c4108" stroke-width="3.5"/>'
)
_ASLEEP = (
    f'<circle cx="33" cy="33" r="17" fill="#e9e2d2" stroke="{OUTLINE}" stroke-width="3"/><path '
    f'd="M22 29h11L22 41h11m4-17h7l-7 8h7" fill="none" stroke="{OUTLINE}" stroke-width="3"/>'
)
_NEARLY = (
    f'<circle r="45" fill="none" stroke="{OUTLINE}" stroke-width="12"/>'
    '<circle r="45" fill="none" stroke="#9cffc4" stroke-width="7"/>'
)
_CROWN = (
    '<path d="m-30-44-6-38 20 17 16-27 16 27 20-17-6 38z" fill="#ffd054" stroke="#5c4108" '
    'stroke-width="5" stroke-linejoin="round"/>'
)
_BAG = (
    '<path d="M-14-22C-48 6-44 42 0 42S48 6 14-22l10-19q-12 6-24 0-12 6-24 0z" '
    'fill="#b98548" stroke="#5f3e1a" '
    'stroke-width="4" stroke-linejoin="round"/><path d="M-18-21h36" stroke="#5f3e1a" '
    'stroke-width="7" stroke-linecap="round"/>'
)


_BLANK = square(49.5, 4, f'fill="{SAND}"')
_RIM = square(49.5, 3, f'fill="none" stroke="{SEAM}" stroke-width="2"')


def _corner(index: int, colour: str) -> str:
    x, y = _CORNER_DIRECTIONS[index]
    return (
        f'<path d="M{49 * x} {49 * y}{QUARTERS[index]}" fill="{CORNER_FILLS[colour]}" '
        f'stroke="{OUTLINE}" stroke-width="2"/>'
        f'<path d="M{32 * x} {32 * y}{shape(colour, 8)}" fill="{_CORNER_INKS[colour]}"/>'
    )


def _tile(face: str) -> str:
    """It refers to no other piece, as each reference is more for a browser to copy for every tile."""
    return _BLANK + "".join(_corner(index, colour) for index, colour in enumerate(face)) + _RIM


def _die(colour: str, value: int) -> str:
    """A die whose pips have its colour's shape. It covers the corners beneath, which no longer count."""
    fill, edge, ink = PAINTS[colour]
    size = {1: 17, 2: 11.5, 3: 9.5}.get(value, 9)
    pips = "".join(f"M{18 * x} {18 * y - 3}{shape(colour, size)}" for x, y in PIPS[value])
    return (
        square(43, 19, 'fill="#0007"', 6)
        + square(39, 16, f'fill="{edge}" stroke="{OUTLINE}" stroke-width="5"', 1)
        + square(34, 13, f'fill="{fill}" stroke="#fff" stroke-width="3.5"', -2)
        + f'<path d="{pips}" fill="{"#2d2218" if colour == "W" else ink}"/>'
    )


def _crossing(given: tuple[str, ...]) -> str:
    """An empty crossing, with a bead for each colour that it has given a die."""
    if not given:
        return '<circle r="5" fill="#3a2a1c" stroke="#fff9" stroke-width="2"/>'
    spread = _BEADS[len(given) - 1]
    beads = "".join(counter(colour, 9, 9 * x, 9 * y) for colour, (x, y) in zip(given, spread, strict=True))
    return (
        f'<circle r="{(13, 21, 23, 24)[len(given) - 1]}" fill="{SAND}" stroke="{SEAM}" '
        f'stroke-width="2"/>{beads}'
    )


def pieces() -> Iterator[Piece]:
    for face, base in BASE_FACE.items():
        data = {"family": base, "flip": "t-hidden", "lift": "t-gap"}
        yield Piece(f"t-{face}", _tile(face), "tile", {"face": face}, data)
    yield Piece("t-gap", square(43, 9, 'fill="#fff2"'), "gap", data={"light": "gap"})
    yield Piece(
        "t-start",
        f'<path d="M-8 16v-31l22 8-22 9" fill="{SEAM}" stroke="{SEAM}" stroke-width="4" '
        'stroke-linejoin="round"/>',
        "start",
    )
    yield Piece(
        "t-free",
        '<circle r="11" fill="#1f6b49"/><path d="m-5 0 4 4 6-8" fill="none" stroke="#fff" stroke-width="3"/>',
        "free",
    )
    question_mark = (
        f'<path d="M-15-14a15 15 0 1 1 22 13q-7 4-7 12m0 16v1" fill="none" stroke="{SEAM}" '
        'stroke-width="9" stroke-linecap="round"/>'
    )
    yield Piece("t-hidden", _BLANK + question_mark + _RIM)
    yield Piece("t-bag", _BAG)
    for effect, fill, sign in (
        ("merge", "#157a43", "M-8 0h16M0-8v16"),
        ("capture", "#c1271d", "m-6-6 12 12m0-12-12 12"),
    ):
        badge = (
            f'<circle r="16" fill="{fill}" stroke="#fff" stroke-width="3"/><path d="{sign}" '
            'stroke="#fff" stroke-width="5" stroke-linecap="round"/>'
        )
        yield Piece(effect, f'<g transform="translate(-36 -36)">{badge}</g>')
    yield Piece("d-shield", f'<g transform="translate(0 -6)">{_SHIELD}</g>', "protected")
    yield Piece("d-nobody", _ASLEEP, "unowned")
    yield Piece("d-crown", _CROWN)
    yield Piece("nearly", _NEARLY)
    for colour in COLOURS:
        for value in PIPS:
            yield Piece(
                f"d-{colour}{value}", _die(colour, value), f"die_{value}", {"colour": colour}, {"size": "92"}
            )
    for count in range(5):
        for given in combinations(sorted(COLOURS), count):
            yield Piece(
                f"x-{''.join(given)}",
                _crossing(given),
                "crossing_given" if given else "crossing",
                {"colours": given},
                {"size": "74", "light": "dot"},
            )
    for face, path in _ACTIONS.items():
        yield Piece(f"a-{face}", die_face(strokes(path)))
