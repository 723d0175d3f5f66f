"""What can be said for or against an Otrixx action: a puzzle's reasons, and lesser ones."""

from collections.abc import Sequence

from games.bots.explaining import Statement, Statements, ending_gains, ending_harms
from games.bots.otrixx.reasons import decides, open_lines, reasons, ways
from games.bots.reasons import played
from games.rules.otrixx import OtrixxState
from games.rules.otrixx.board import CELL_NAMES
from games.rules.otrixx.notation import parse

_WEIGHTS = {
    "wins_by_line": 100,
    "wins_by_three": 100,
    "wins_by_goal": 100,
    "wins_by_majority": 100,
    "takes_grid": 20,
    "gives_grid": 19,
    "stops_win": 18,
    "offers_win": 17,
    "hinders_win": 16,
    "prepares_win": 15,
    "stops_grid": 9,
    "offers_grid": 8,
    "prepares_grid": 7,
    "hinders_grid": 6,
    "spoils_grid": 5,
    "harmless": 1,
}


def gains(view: OtrixxState, line: Sequence[str]) -> list[Statement]:
    after = played(view, line)
    found = ending_gains(view, after)
    for code, params in reasons(view, line):
        grid = params["grid"]
        if after.tiles[grid]:
            spots = _won_line(view, line, grid)
        elif "seat" in params:
            spots = _lines_only_in(view, after, params["seat"], grid)
        else:
            spots = _lines_only_in(after, view, view.seat, grid)
        found.append(_statement(code, spots, **params))
    if after.ending:
        return found
    for colour, grid in _opponents_grids(view, after):
        if set() < ways(after, colour, grid) < ways(view, colour, grid):
            found.append(
                _statement("hinders_grid", _lines_only_in(view, after, colour, grid), seat=colour, grid=grid)
            )
    return found + _harmless(view, after, line[-1])


def harms(view: OtrixxState, action: str) -> list[Statement]:
    after = view.apply(action)
    found = ending_harms(view, after)
    for grid in after.won[len(view.won) :]:
        if after.tiles[grid] != view.seat:
            found.append(
                _statement("gives_grid", _won_line(view, [action], grid), seat=after.tiles[grid], grid=grid)
            )
    for colour, grid in _opponents_grids(view, after):
        if ways(after, colour, grid) - ways(view, colour, grid):
            spots = _lines_only_in(after, view, colour, grid)
            found.append(_statement("offers_grid", spots, seat=colour, grid=grid))
            if decides(view, colour, grid):
                found.append(_statement("offers_win", spots, seat=colour, grid=grid))
    for grid in range(9):
        if after.tiles[grid] != view.seat and ways(view, view.seat, grid) - ways(after, view.seat, grid):
            found.append(_statement("spoils_grid", _lines_only_in(view, after, view.seat, grid), grid=grid))
    return found


def _harmless(view: OtrixxState, after: OtrixxState, action: str) -> list[Statement]:
    """An opponent's colour must often be placed. It can only make a line if some are on the board."""
    event = parse(action)
    colour = after.cells[event.cell][:1] if event.verb == "place" else ""
    if colour == view.seat or colour not in view.remaining or not any(t[:1] == colour for t in view.cells):
        return []
    if after.won != view.won or any(
        ways(after, colour, grid) - ways(view, colour, grid) for grid in range(9)
    ):
        return []
    return [_statement("harmless", [CELL_NAMES[event.cell]], seat=colour)]


def _statement(code: str, spots: Sequence[str], **params: object) -> Statement:
    return Statement((code, params), _WEIGHTS[code], spots)


def _opponents_grids(view: OtrixxState, after: OtrixxState) -> list[tuple[str, int]]:
    opponents = [colour for colour in view.remaining if colour != view.seat]
    return [(colour, grid) for colour in opponents for grid in range(9) if not after.tiles[grid]]


def _lines_only_in(state: OtrixxState, other: OtrixxState, colour: str, grid: int) -> list[str]:
    """The cells of the lines that `colour` could complete in `state`, and not in `other`."""
    lines = open_lines(state, colour, grid) - open_lines(other, colour, grid)
    return sorted({CELL_NAMES[cell] for _, line in lines for cell in line})


def _won_line(view: OtrixxState, line: Sequence[str], grid: int) -> list[str]:
    for action in line:
        before, view = view, view.apply(action)
        if view.tiles[grid]:
            return dict(before.facts(action, view))["grid_won"]["line"]
    return []


STATEMENTS = Statements(gains, harms)
