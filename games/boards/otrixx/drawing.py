"""An Otrixx position as a picture."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from games.boards.interface import Picture, Score
from games.boards.paint import PAINTS, arrow, disc, icon, shape
from games.rules.interface import Ending, Fact
from games.rules.otrixx.board import CELL_NAMES, CELLS, GRID_CELLS
from games.rules.otrixx.material import FULL_POT, PAIRS
from games.rules.otrixx.notation import parse
from games.rules.otrixx.position import Position

from .art import CENTRES, GRID_CENTRES, MAPLE, SIDE, WALNUT


@cache
def _cell(cell: int, token: str) -> str:
    x, y = CENTRES[cell]
    return f'<use href="#o-{token or "cell"}" x="{x}" y="{y}" data-at="{CELL_NAMES[cell]}"/>'


def _box(centre: tuple[int, int], half: int, kind: str) -> str:
    x, y = centre
    return (
        f'<rect class="{kind}" x="{x - half}" y="{y - half}" width="{2 * half}" height="{2 * half}" rx="14"/>'
    )


def picture(view: Position, recent: Sequence[Fact] = ()) -> Picture:
    under, over = _marks(view, recent)
    parts = ['<use href="#o-frame"/>', *under]
    for grid, colour in enumerate(view.tiles):
        cells = GRID_CELLS[grid]
        if colour:
            x, y = GRID_CENTRES[grid]
            parts.append(f'<use href="#o-tile-{colour}" x="{x}" y="{y}" data-at="{CELL_NAMES[cells[4]]}"/>')
        else:
            parts += [_cell(cell, view.cells[cell]) for cell in cells]
    if view.barred is not None:
        x, y = CENTRES[view.barred]
        over.append(f'<use href="#o-barred" x="{x}" y="{y}" data-of="{CELL_NAMES[view.barred]}"/>')
    if view.ending and view.ending.reason != "lone" and any(view.tiles):
        over = _victory(view, view.ending)
    return Picture(f"0 0 {SIDE} {SIDE}", "".join(parts + over))


def _victory(view: Position, ending: Ending) -> list[str]:
    """Highlights the tiles that won the match, and fades the other grids."""
    line = view.tile_line(ending.winners[0])
    winning = line or [grid for grid, colour in enumerate(view.tiles) if colour in ending.winners]
    marks = [_box(at, 150, "winning" if grid in winning else "faded") for grid, at in enumerate(GRID_CENTRES)]
    if line:
        (x, y), (to_x, to_y) = GRID_CENTRES[min(line)], GRID_CENTRES[max(line)]
        marks.append(f'<path class="winning-line" pathLength="1" d="M{x} {y} {to_x} {to_y}"/>')
    return marks


def _marks(view: Position, recent: Sequence[Fact]) -> tuple[list[str], list[str]]:
    """The marks for recent facts: those drawn under the pieces, and those drawn over them."""
    under, over = [], []
    for code, params in recent:
        if code == "grid_won":
            over.append(_box(GRID_CENTRES[params["grid"]], 148, "changed"))
        elif "cell" in params and not view.tile_over(cell := CELLS[params["cell"]]):
            under.append(_box(CENTRES[cell], 47, "last"))
            if code == "moved":
                x, y = CENTRES[CELLS[params["origin"]]]
                ends = f'class="trail" data-from="{x} {y}" data-to="{params["cell"]}"'
                over.append(arrow((x, y), CENTRES[cell], ends, 42, 8))
    return under, over


def highlight(view: Position, action: str) -> str:
    event = parse(action)
    if event.verb == "pass":
        return ""
    x, y = centre = CENTRES[event.cell]
    if event.verb == "move":
        return _box(centre, 47, "advice") + arrow(CENTRES[event.origin], centre, 'class="advice"', 0)
    token = event.words[0] if event.verb == "place" else view.cells[event.cell][::-1]
    return f'<use class="ghost" href="#o-{token}" x="{x}" y="{y}"/>' + _box(centre, 47, "advice")


_SMALL_GRIDS = "".join(f"M{x - 150} {y - 150}h300v300h-300z" for x, y in GRID_CENTRES)
_SMALL_LINES = "".join(f"M{x - 50} {y - 150}v300m100 0v-300m100 100h-300m0 100h300" for x, y in GRID_CENTRES)
_SMALL_BOARD = (
    f'<rect x="24" y="24" width="968" height="968" rx="30" fill="{MAPLE}"/><path '
    f'd="{_SMALL_GRIDS}" fill="{WALNUT}"/>'
    f'<path d="{_SMALL_LINES}" fill="none" stroke="#7a5738" stroke-width="4"/>'
)


def thumbnail(view: Position) -> Picture:
    parts = [_SMALL_BOARD]
    for colour in view.seats:
        tokens = [
            f"M{x} {y}" for (x, y), token in zip(CENTRES, view.cells, strict=True) if token[:1] == colour
        ]
        tiles = [f"M{x} {y}" for (x, y), won in zip(GRID_CENTRES, view.tiles, strict=True) if won == colour]
        if tokens or tiles:
            fills = [at + disc(42) for at in tokens] + [f"{at}m-150-150h300v300h-300z" for at in tiles]
            inks = [at + shape(colour, 22) for at in tokens] + [at + shape(colour, 80) for at in tiles]
            fill, _, ink = PAINTS[colour]
            parts.append(
                f'<path d="{"".join(fills)}" fill="{fill}"/><path d="{"".join(inks)}" fill="{ink}"/>'
            )
    return Picture("24 24 968 968", "".join(parts))


def layout(view: Position) -> str:
    return ",".join([*(token[:1] for token in view.cells), *view.tiles])


def score(view: Position, seat: str) -> Score:
    tiles, goal = view.score(seat), view.house.goal
    return Score(
        tiles, icon(f"o-tile-{seat}", 152) + (f"<b>{tiles}/{goal}</b>" if goal else f"<b>{tiles}</b>")
    )


def panel(view: Position) -> dict[str, Any]:
    full = FULL_POT[len(view.seats)]
    return {
        "dice": tuple((face, die in view.dice) for die, face in enumerate(view.roll)),
        "pot": tuple((pair, count) for pair, count, most in zip(PAIRS, view.pot, full, strict=True) if most),
        "goal": view.house.goal,
        "edge": view.tie_break_leader(),
        "turns_left": view.full_turns_left if view.full_turns and not view.ending else 0,
    }
