"""Otrixx's tokens, tiles, dice and wooden board."""

from collections.abc import Iterator
from typing import Final

from games.boards.interface import Piece
from games.boards.paint import FLIP_ICON, PAINTS, counter, die_face, glyph, square, strokes
from games.rules.otrixx.board import GRID_CELLS
from games.rules.otrixx.material import COLOURS, TOKENS

SIDE: Final = 1016
MAPLE, WALNUT, HOLLOW = "#dcb781", "#5a3a24", "#48301f"

_AXIS = [94 + 100 * n + 14 * (n // 3) for n in range(9)]
CENTRES: Final = tuple((x, y) for y in _AXIS for x in _AXIS)
GRID_CENTRES: Final = tuple(CENTRES[cells[4]] for cells in GRID_CELLS)

_MOVE = "M0-29v58M-29 0h58M-9-21l9-9 9 9M-9 21l9 9 9-9M-21-9l-9 9 9 9M21-9l9 9-9 9"
_JOKER = (
    '<path d="M-21 17Q-20-2-31-8q17-6 25 12l6 13z" fill="#9256d9"/>'
    '<path d="M21 17Q20-2 31-8q-17-6-25 12l-6 13z" fill="#35b06b"/>'
    '<path d="M-11 17Q-12-12 0-26q12 14 11 43z" fill="#d3322b"/>'
    '<path d="M-20 22h40M-31-8h0M31-8h0M0-27h0" stroke="#c98f0a" stroke-width="11" stroke-linecap="round"/>'
)


def _token(up: str, down: str) -> str:
    """A token. Its underside's colour is shown on the rim, and on a badge with that colour's shape."""
    under = PAINTS[down]
    return (
        '<circle cy="10" r="39" fill="#0005"/>'
        f'<circle cy="6" r="37" fill="{under.fill}" stroke="{under.edge}" stroke-width="2.5"/>'
        f'{counter(up, 37, 0, -5)}<circle cy="-5" r="31" fill="none" stroke="#fff5" stroke-width="2"/>'
        f"{counter(down, 16, 29, 29)}"
    )


def _tile(colour: str) -> str:
    fill, edge, ink = PAINTS[colour]
    return (
        square(146, 16, f'fill="{edge}"', 4)
        + square(146, 16, f'fill="{fill}" stroke="{edge}" stroke-width="3"', -4)
        + square(124, 9, f'fill="none" stroke="{ink}" stroke-opacity=".35" stroke-width="4"', -4)
        + glyph(colour, 76, 0, -4)
    )


def _frame() -> str:
    grain = "".join(f"M8 {y}q250 {y % 23 - 11} 500 0t500 0" for y in range(19, SIDE - 10, 17))
    grids = "".join(f'<use href="#o-grid" x="{x}" y="{y}"/>' for x, y in GRID_CENTRES)
    labels = "".join(
        f'<text x="{at}" y="{y}">{letter}</text><text x="{x}" y="{at + 9}">{number}</text>'
        for number, (letter, at) in enumerate(zip("abcdefghi", _AXIS, strict=True), 1)
        for x, y in ((23, 31), (SIDE - 23, SIDE - 15))
    )
    return (
        f'<rect x="2" y="2" width="{SIDE - 4}" height="{SIDE - 4}" rx="26" fill="{MAPLE}" stroke="#a97f48" '
        f'stroke-width="4"/><path d="{grain}" fill="none" stroke="#8a5a2218" stroke-width="3"/>{grids}'
        f'<g fill="#5a3a1c" font-size="26" font-weight="600" text-anchor="middle">{labels}</g>'
    )


def pieces() -> Iterator[Piece]:
    lines = (
        '<path d="M-50-142v284M50-142v284M-142-50h284M-142 50h284" stroke="#dcb78138" stroke-width="2.5"/>'
    )
    yield Piece("o-grid", square(150, 16, 'fill="#f3d9ac"', 3) + square(150, 16, f'fill="{WALNUT}"') + lines)
    yield Piece("o-frame", _frame())
    yield Piece("o-cell", f'<circle r="9" fill="{HOLLOW}"/>', "empty", data={"light": "dot"})
    for token in TOKENS:
        yield Piece(
            f"o-{token}",
            _token(*token),
            "token",
            {"up": token[0], "down": token[1]},
            {"flip": f"o-{token[::-1]}"},
        )
    for colour in COLOURS:
        fill, edge, _ = PAINTS[colour]
        yield Piece(f"o-tile-{colour}", _tile(colour), "tile", {"colour": colour}, {"size": "292"})
        yield Piece(f"o-die-{colour}", die_face(glyph(colour, 25), fill, edge))
    for face, body in (("move", strokes(_MOVE)), ("flip", strokes(FLIP_ICON)), ("joker", _JOKER)):
        yield Piece(f"o-die-{face}", die_face(body))
    bar = (
        '<circle r="21" fill="#fff" stroke="#c1271d" stroke-width="7"/><path d="m-14 14 28-28" '
        'stroke="#c1271d" stroke-width="7"/>'
    )
    yield Piece("o-barred", f'<g transform="translate(-24 -24)">{bar}</g>', "barred")
