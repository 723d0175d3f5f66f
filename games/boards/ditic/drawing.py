"""A DiTiC position as a picture."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from games.boards.interface import Picture, Score
from games.boards.paint import PAINTS, arrow, icon
from games.rules.ditic.dice import protectors
from games.rules.ditic.grid import START, XY, corners, name
from games.rules.ditic.material import COLOURS
from games.rules.ditic.notation import parse, read_xy
from games.rules.ditic.position import Position
from games.rules.ditic.tiles import free_tiles, lay_places, new_dice
from games.rules.interface import Fact

from .art import CORNER_FILLS, PIPS, QUARTERS, SAND, SEAM

MARGIN = 40
QUIET_WARNING_ROUNDS = 10
_TILE_ROLLS = ("turn", "flip", "single", "double")


def _middle(place: XY) -> XY:
    return place[0] * 100 + 50, place[1] * 100 + 50


def _point(point: XY) -> XY:
    return point[0] * 100, point[1] * 100


@lru_cache(maxsize=8192)
def _on_place(piece: str, place: XY, role: str = "at") -> str:
    x, y = _middle(place)
    return f'<use href="#t-{piece}" x="{x}" y="{y}" data-{role}="t:{name(place)}"/>'


@lru_cache(maxsize=8192)
def _on_point(piece: str, point: XY, role: str = "at") -> str:
    x, y = _point(point)
    return f'<use href="#{piece}" x="{x}" y="{y}" data-{role}="p:{name(point)}"/>'


def _box(centre: XY, half: int, kind: str) -> str:
    x, y = centre
    return (
        f'<rect class="{kind}" x="{x - half}" y="{y - half}" width="{2 * half}" '
        f'height="{2 * half}" rx="{60 - half}"/>'
    )


def _bounds(places: Iterable[XY]) -> tuple[range, range]:
    xs, ys = zip(*places, strict=True)
    return range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)


def _frame(columns: range, rows: range, min_side: int) -> tuple[int, int, int, int]:
    """The left, top, width and height that show these places."""
    width, height = (max(len(axis) * 100 + 2 * MARGIN, min_side) for axis in (columns, rows))
    x, y = ((axis.start + axis.stop) * 50 for axis in (columns, rows))
    return x - width // 2, y - height // 2, width, height


@lru_cache(maxsize=256)
def _axes(columns: range, rows: range) -> str:
    """The coordinate labels, which the log and the form without JavaScript refer to."""
    labels = [(x * 100 + 50, rows.start * 100 - 10, x) for x in columns]
    labels += [(columns.start * 100 - 19, y * 100 + 58, y) for y in rows]
    return '<g class="axes">' + "".join(f'<text x="{x}" y="{y}">{n}</text>' for x, y, n in labels) + "</g>"


def picture(view: Position, recent: Sequence[Fact] = ()) -> Picture:
    dice, given = view.dice, view.given
    under, over = _marks(view, recent)
    gaps = lay_places(view) if view.hand and view.hand.faces else []
    bounds = _bounds([*view.track, *gaps])
    parts = [_axes(*bounds), *(_on_place("gap", place) for place in gaps)]
    parts += [_on_place(face, place) for place, face in view.track.items()]
    parts.append(_on_place("start", START, "of"))
    if view.roll in _TILE_ROLLS and view.phase in ("offer", "second_tile"):
        parts += [_on_place("free", place, "of") for place in free_tiles(view)]
    parts += under
    parts += [
        _on_point("x-" + "".join(sorted(given.get(at, ""))), at) for at in view.crossings if at not in dice
    ]
    parts += [_on_point(f"d-{colour}{value}", at) for at, (colour, value) in dice.items()]
    guarded = {colour for colour, value in dice.values() if value >= 4}
    parts += [
        _on_point("d-shield", at, "of")
        for at, die in dice.items()
        if die.colour in guarded and protectors(dice, at)
    ]
    parts += [_box(_point(at), 41, "winning") for at, die in dice.items() if die.value == 6]
    return Picture(" ".join(map(str, _frame(*bounds, 500))), "".join(parts + over))


def _marks(view: Position, recent: Sequence[Fact]) -> tuple[list[str], list[str]]:
    """The marks for recent facts: those drawn under the dice, and those drawn over them."""
    under, over = [], []
    for _, params in recent:
        origin = read_xy(params.get("origin", ""))
        if place := read_xy(params.get("place", "")):
            under.append(_box(_middle(place), 47, "changed" if place in view.track else "vacated"))
            if origin:
                under.append(_box(_middle(origin), 44, "vacated"))
                under.append(
                    f'<g data-from="{" ".join(map(str, _middle(origin)))}" data-to="t:{name(place)}"/>'
                )
        elif point := read_xy(params.get("point", "")):
            under.append(_box(_point(point), 41, "last"))
            if origin:
                ends = (
                    f'class="trail" data-from="{origin[0] * 100} {origin[1] * 100}" data-to="p:{name(point)}"'
                )
                over.append(arrow(_point(origin), _point(point), ends))
    return under, over


def new_dice_svg(view: Position, place: XY, face: str) -> str:
    """SVG of the dice that a tile showing `face` would create at `place`."""
    return "".join(
        f'<use href="#d-{colour}{value}" x="{x * 100}" y="{y * 100}"/>'
        + _box((x * 100, y * 100), 39, "promised")
        for (x, y), (colour, value) in new_dice(view, place, face).items()
    )


def highlight(view: Position, action: str) -> str:
    event = parse(action)
    if event.verb in ("draw", "pass"):
        return ""
    if event.verb in ("step", "free"):
        return arrow(_point(event.at), _point(event.to), 'class="advice"', 14, 30)
    x, y = centre = _middle(event.at)
    if not event.word:
        return _box(centre, 47, "advice")
    tile = f'<use href="#t-{event.word}" x="{x}" y="{y}"/>'
    return tile + _box(centre, 47, "advice") + new_dice_svg(view, event.at, event.word)


def thumbnail(view: Position) -> Picture:
    quarters: dict[str, list[str]] = {colour: [] for colour in COLOURS}
    for place, face in view.track.items():
        for (x, y), colour, quarter in zip(corners(place), face, QUARTERS, strict=True):
            quarters[colour].append(f"M{x * 100} {y * 100}{quarter}")
    tiles = "".join(f"M{x * 100} {y * 100}h100v100h-100z" for x, y in view.track)
    left, top, width, height = _frame(*_bounds(view.track), 400)
    side = max(width, height)
    left, top = left - (side - width) // 2, top - (side - height) // 2
    parts = [
        f'<rect x="{left}" y="{top}" width="{side}" height="{side}" rx="{side // 32}" fill="#235a43"/>',
        f'<path d="{tiles}" fill="{SAND}" stroke="{SEAM}" stroke-width="3"/>',
        *(
            f'<path d="{"".join(paths)}" fill="{CORNER_FILLS[colour]}"/>'
            for colour, paths in quarters.items()
        ),
    ]
    for (x, y), (colour, value) in view.dice.items():
        fill, _, ink = PAINTS[colour]
        pips = "".join(f"M{x * 100 + 17 * dx} {y * 100 + 17 * dy}h0" for dx, dy in PIPS[value])
        parts.append(
            f'<rect x="{x * 100 - 34}" y="{y * 100 - 34}" width="68" height="68" rx="14" '
            f'fill="{fill}" stroke="#1d140b" '
            f'stroke-width="4"/><path d="{pips}" stroke="{ink}" stroke-width="14" stroke-linecap="round"/>'
        )
    return Picture(f"{left} {top} {side} {side}", "".join(parts))


def score(view: Position, seat: str) -> Score:
    values = view.values(seat)
    best = "".join(icon(f"d-{seat}{value}", 36) for value in values[:3])
    return Score(", ".join(map(str, values)), best + (f"<b>+{len(values) - 3}</b>" if values[3:] else ""))


def panel(view: Position) -> dict[str, Any]:
    near = view.quiet_turns_left <= QUIET_WARNING_ROUNDS * len(view.seats) and not view.ending
    return {
        "zoomable": True,
        "roll": view.roll,
        "hand": (view.hand.faces or ("hidden",)) if view.hand else (),
        "bag": view.bag_count,
        "reserves": [(colour, view.reserve(colour)) for colour in COLOURS],
        "turns_left": view.quiet_turns_left if near else 0,
    }
