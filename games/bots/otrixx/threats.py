"""Which grids each seat could win with one action, and how likely its dice are to allow it."""

from typing import Final, NamedTuple

import numpy as np

from games.bots.interface import Floats, Ints
from games.bots.otrixx import lines, patterns
from games.bots.otrixx.boards import FLIP, MOVE, Boards
from games.bots.otrixx.reasons import decides

# The first three of `lines.WAYS`.
BY_PLACING: Final = 1
BY_MOVING: Final = 2
BY_FLIPPING: Final = 4


class Threats(NamedTuple):
    """Each array is by row, seat and grid, except where said."""

    own: Ints
    beneath: Ints
    pattern: Ints
    ways: Ints
    odds: Floats
    at_once: np.ndarray
    """Whether the second action of the turn in progress can win the grid."""
    wait: Ints
    """By row and seat: how many seats act before it."""


def threats(boards: Boards) -> Threats:
    colours = boards.colours
    own, beneath = boards.up[:, colours], boards.down[:, colours]
    occupied = boards.occupied()[:, None]
    pattern, reach = patterns.pattern(own, occupied), patterns.outer_reach(own)
    gaps = patterns.GAPS.take(pattern)
    ways = ((gaps != 0) & (boards.supply()[:, colours] > 0)[:, :, None]) * BY_PLACING
    ways += (patterns.SLIDES.take(pattern) | gaps & reach != 0) * BY_MOVING
    ways += (patterns.BLOCKS.take(pattern) & beneath != 0) * BY_FLIPPING
    wait = (np.arange(len(colours)) - boards.mover[:, None]) % len(colours)
    left = boards.powers[:, None]
    in_hand = (left >> colours & 1) * BY_PLACING + (left >> MOVE & 1) * BY_MOVING
    in_hand += (left >> FLIP & 1) * BY_FLIPPING
    at_once = ways & (in_hand * (wait == 0))[:, :, None] != 0
    by_seat = np.array([lines.odds(boards.view.dice_in_play, seat) for seat in boards.seats], np.float32)
    odds = by_seat[np.arange(len(colours))[:, None], ways]
    return Threats(own, beneath, pattern, ways, odds, at_once, wait)


def threatened(boards: Boards) -> np.ndarray:
    """By row: whether an opponent's dice could let it win the match with one action."""
    can_win = (_decisive(boards) & (threats(boards).odds > 0)).any(axis=2)
    return np.delete(can_win, boards.seats.index(boards.view.seat), axis=1).any(axis=1)


def may_win_next(boards: Boards) -> np.ndarray:
    """By row: whether the turn's second action could win the match, if no token were barred."""
    return (_decisive(boards) & threats(boards).at_once).any(axis=(1, 2))


def _decisive(boards: Boards) -> np.ndarray:
    """By row, seat and grid: whether winning that grid would win the match."""
    by_tiling = [
        [[decides(each, seat, grid) for grid in range(9)] for seat in boards.seats] for each in boards.tilings
    ]
    return np.array(by_tiling)[boards.tiling]
