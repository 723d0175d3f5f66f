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
from games.rules.ditic.tiles import dice_at, free_tiles, lay_places, new_crossings, new_dice
from games.rules.interface import Ending, Fact

from .art import CORNER_FILLS, PIPS, QUARTERS, SAND, SEAM

SMALLEST_FRAME = 320
QUIET_WARNING_ROUNDS = 10
_TILE_ROLLS = ("turn", "flip", "single", "double")


def at_place(place: XY) -> XY:
    return place[0] * 100 + 50, place[1] * 100 + 50


def at_point(point: XY) -> XY:
    return point[0] * 100, point[1] * 100


@lru_cache(maxsize=8192)
def _on_place(piece: str, place: XY, role: str = "at") -> str:
    x, y = at_place(place)
    return f'<use href="#t-{piece}" x="{x}" y="{y}" data-{role}="t:{name(place)}"/>'


@lru_cache(maxsize=8192)
def _on_point(piece: str, point: XY, role: str = "at") -> str:
    x, y = at_point(point)
    return f'<use href="#{piece}" x="{x}" y="{y}" data-{role}="p:{name(point)}"/>'


def _box(centre: XY, half: int, kind: str) -> str:
    x, y = centre
    return (
        f'<rect class="{kind}" x="{x - half}" y="{y - half}" width="{2 * half}" height="{2 * half}" rx="16"/>'
    )


def _bounds(places: Iterable[XY]) -> tuple[range, range]:
    xs, ys = zip(*places, strict=True)
    return range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)


def _frame(columns: range, rows: range, margin: int) -> tuple[int, int, int, int]:
    """The left, top, width and height that show these places."""
    width, height = (max(len(axis) * 100 + 2 * margin, SMALLEST_FRAME) for axis in (columns, rows))
    x, y = ((axis.start + axis.stop) * 50 for axis in (columns, rows))
    return x - width // 2, y - height // 2, width, height


def nearly_crossings(view: Position) -> list[XY]:
    """The points with three tiles, where a fourth could give a die."""
    return [
        point
        for place in view.border
        for point in new_crossings(view.track, place)
        if any(dice_at(view, [point], place, colour * 4) for colour in COLOURS)
    ]


def picture(view: Position, recent: Sequence[Fact] = ()) -> Picture:
    dice, given = view.dice, view.given
    under, over = _marks(view, recent)
    gaps = lay_places(view) if view.hand and view.hand.faces else []
    parts = [_on_place("gap", place) for place in gaps]
    parts += [_on_place(face, place) for place, face in view.track.items()]
    parts.append(_on_place("start", START, "of"))
    if view.roll in _TILE_ROLLS and view.phase in ("offer", "second_tile"):
        parts += [_on_place("free", place, "of") for place in free_tiles(view)]
    if not view.ending:
        parts += [f'<use href="#nearly" x="{x * 100}" y="{y * 100}"/>' for x, y in nearly_crossings(view)]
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
    parts += [_on_point("d-nobody", at, "of") for at, die in dice.items() if die.colour not in view.seats]
    if view.ending and view.ending.reason != "lone":
        over = _victory(view, view.ending)
    frame = _frame(*_bounds([*view.track, *gaps]), 4 if gaps else 18)
    return Picture(" ".join(map(str, frame)), "".join(parts + over))


def _victory(view: Position, ending: Ending) -> list[str]:
    """Fades the track, and shows the winners' highest dice large and crowned."""
    best = {(seat, *view.values(seat)[:1]) for seat in ending.winners}
    shade = "".join(f"M{x * 100} {y * 100}h100v100h-100z" for x, y in view.track)
    return [f'<path class="faded" d="{shade}"/>'] + [
        f'<g transform="translate({x * 100} {y * 100})"><g class="champion">{_box((0, 0), 44, "winning")}'
        f'<use href="#d-{colour}{value}"/><use href="#d-crown"/></g></g>'
        for (x, y), (colour, value) in view.dice.items()
        if (colour, value) in best
    ]


def _marks(view: Position, recent: Sequence[Fact]) -> tuple[list[str], list[str]]:
    """The marks for recent facts: those drawn under the dice, and those drawn over them."""
    under, over = [], []
    for _, params in recent:
        origin = read_xy(params.get("origin", ""))
        if place := read_xy(params.get("place", "")):
            under.append(_box(at_place(place), 47, "changed" if place in view.track else "vacated"))
            if origin:
                under.append(_box(at_place(origin), 44, "vacated"))
                under.append(
                    f'<g data-from="{" ".join(map(str, at_place(origin)))}" data-to="t:{name(place)}"/>'
                )
        elif point := read_xy(params.get("point", "")):
            under.append(_box(at_point(point), 47, "last"))
            if origin:
                ends = (
                    f'class="trail" data-from="{origin[0] * 100} {origin[1] * 100}" data-to="p:{name(point)}"'
                )
                over.append(arrow(at_point(origin), at_point(point), ends, 46))
    return under, over


def new_dice_svg(view: Position, place: XY, face: str) -> str:
    """SVG of the dice that a tile showing `face` would create at `place`."""
    return "".join(
        f'<use href="#d-{colour}{value}" x="{x * 100}" y="{y * 100}"/>'
        + _box((x * 100, y * 100), 47, "promised")
        for (x, y), (colour, value) in new_dice(view, place, face).items()
    )


def highlight(view: Position, action: str) -> str:
    event = parse(action)
    if event.verb in ("draw", "pass"):
        return ""
    if event.verb in ("step", "free"):
        return arrow(at_point(event.at), at_point(event.to), 'class="advice"', 14, 30)
    x, y = centre = at_place(event.at)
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
    left, top, width, height = _frame(*_bounds(view.track), 40)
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


def percent_of(goal: int, values: Sequence[int]) -> int:
    """100 once these dice are enough to merge into one of value `goal`."""
    # Counted in 1s, a merge doubles a die's worth.
    worths = [2 ** (value - 1) for value in values]
    # A 1 and a 3 are worth 5, but merge into a 4, which is worth 8.
    bargains = min(values.count(1), sum(worth for worth in worths if worth <= 4) // 5)
    return min((sum(worths) + 3 * bargains) * 100 // 2 ** (goal - 1), 100)


def layout(view: Position) -> str:
    dice = sorted((point, *die) for point, die in view.dice.items())
    return f"{sorted(view.track.items())}{dice}"


def score(view: Position, seat: str) -> Score:
    values = view.values(seat)
    percent = percent_of(view.goal, values)
    best = "".join(icon(f"d-{seat}{value}", 43) for value in values[:2])
    goal = f'<progress max="100" value="{percent}"></progress>' + icon(f"d-{seat}{view.goal}", 43)
    return Score(", ".join(map(str, values)), best + goal, percent)


def panel(view: Position) -> dict[str, Any]:
    near = view.quiet_turns_left <= QUIET_WARNING_ROUNDS * len(view.seats) and not view.ending
    return {
        "zoomable": True,
        "goal": view.goal,
        "roll": view.roll,
        "hand": (view.hand.faces or ("hidden",)) if view.hand else (),
        "may_draw": view.phase in ("start", "main") and view.bag_count > 0,
        "bag": view.bag_count,
        "reserves": tuple((colour, view.reserve(colour)) for colour in COLOURS),
        "turns_left": view.quiet_turns_left if near else 0,
    }
