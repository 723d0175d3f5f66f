"""What an Otrixx action achieves. Grids count 0 to 8."""

from collections.abc import Sequence
from functools import lru_cache

from games.bots.reasons import Reason, played
from games.rules.otrixx import OtrixxState
from games.rules.otrixx.board import GRID_CELLS, LINE_PARTNERS, NEIGHBOURS
from games.rules.otrixx.endings import ending_if_decided


def reasons(view: OtrixxState, line: Sequence[str]) -> list[Reason]:
    seat, after = view.seat, played(view, line)
    taken = [grid for grid in after.won[len(view.won) :] if after.tiles[grid] == seat]
    if after.ending:
        how, winners = after.ending
        if taken and winners == (seat,) and how in ("line", "three", "goal", "majority"):
            return [(f"wins_by_{how}", {"grid": taken[-1]})]
        return []
    found: list[Reason] = [("takes_grid", {"grid": grid}) for grid in taken]
    for colour in view.remaining:
        for grid in range(9):
            if not after.tiles[grid]:
                found += _change_of_threat(view, after, colour, grid)
    return sorted(found, key=lambda reason: _ORDER.index(reason[0]))


_ORDER = ("takes_grid", "stops_win", "hinders_win", "prepares_win", "stops_grid", "prepares_grid")


def _change_of_threat(view: OtrixxState, after: OtrixxState, colour: str, grid: int) -> list[Reason]:
    was, now = ways(view, colour, grid), ways(after, colour, grid)
    if was == now:
        return []
    decisive = decides(after, colour, grid)
    if colour == view.seat:
        return [("prepares_win" if decisive else "prepares_grid", {"grid": grid})] if now > was else []
    params = {"seat": colour, "grid": grid}
    if not now:
        return [("stops_win" if decisive else "stops_grid", params)]
    return [("hinders_win", params)] if decisive and now < was else []


def ways(view: OtrixxState, colour: str, grid: int) -> set[str]:
    """The verbs with which one action could win an open grid for `colour`, if the dice have that face."""
    return {verb for verb, _ in open_lines(view, colour, grid)}


@lru_cache(maxsize=256)
def open_lines(view: OtrixxState, colour: str, grid: int) -> frozenset[tuple[str, tuple[int, ...]]]:
    """Each such verb, with the cells of the line that it would complete."""
    up = [token[:1] for token in view.cells]
    found = set()
    for cell in GRID_CELLS[grid]:
        for pair in LINE_PARTNERS[cell]:
            if any(up[other] != colour for other in pair):
                continue
            line = (cell, *pair)
            if view.cells[cell][1:] == colour:
                found.add(("flip", line))
            elif view.vacant[cell]:
                if any(view.in_pot(colour + other) for other in view.seats if other != colour):
                    found.add(("place", line))
                if any(up[other] == colour and other not in pair for other in NEIGHBOURS[cell]):
                    found.add(("move", line))
    faces = {face for die in view.dice_in_play for face in die}
    return frozenset((verb, line) for verb, line in found if (colour if verb == "place" else verb) in faces)


def decides(view: OtrixxState, colour: str, grid: int) -> bool:
    """Whether winning `grid` would win the match for `colour`."""
    tiles = (*view.tiles[:grid], colour, *view.tiles[grid + 1 :])
    ending = ending_if_decided(view._replace(tiles=tiles, won=(*view.won, grid)))
    return ending is not None and ending.winners == (colour,)
