"""The hand-written evaluation of `easy` and `medium`, in tiles.

Never change its scores: every published win rate is measured against `medium`.
"""

from functools import lru_cache
from typing import Final

import numpy as np

from games.bots.interface import Floats
from games.bots.otrixx import patterns
from games.bots.otrixx.boards import Boards
from games.bots.otrixx.threats import Threats
from games.rules.otrixx.board import LINES

MATCH_WORTH: Final = 14.0
TILES_IN_LINE: Final = (0.0, 0.14, 0.7)
"""What a line of grids adds, by one's tiles in it, while nobody else has one there."""
TILES_OF_THREE: Final = (0.0, 1.2, 3.4)
"""Where any three tiles win, what tiles are worth by their number. A lower goal starts further along."""

# A claim is the share of a grid that a seat can already count on.
THREAT_CLAIM: Final = (1.0, 0.49, 0.4, 0.36)
"""The claim of a threat that any roll would carry out, by how many seats act first."""
IMMEDIATE_WIN_CLAIM: Final = 0.95
TOKEN_CLAIM: Final = 0.016
TOKEN_BENEATH_CLAIM: Final = 0.006
STARTED_LINE_CLAIM: Final = 0.036
GAP_CLAIM: Final = 0.043
LEADER_WEIGHT: Final = 0.5
"""How much the best opponent counts, against the average one."""


def scores(boards: Boards, found: Threats) -> Floats:
    strength = strengths(boards, found)
    chooser = boards.seats.index(boards.view.seat)
    others = np.delete(strength, chooser, axis=1)
    return (
        strength[:, chooser] - LEADER_WEIGHT * others.max(axis=1) - (1 - LEADER_WEIGHT) * others.mean(axis=1)
    )


def strengths(boards: Boards, found: Threats) -> Floats:
    """By row and seat: its tiles, and its claims on the open grids."""
    table = np.array([stakes(each.tiles, boards.seats, each.tiles_to_win) for each in boards.tilings])
    table = table[boards.tiling]
    return table[:, :, 9] + (claims(boards, found) * table[:, :, :9]).sum(axis=2)


def claims(boards: Boards, found: Threats) -> Floats:
    # A player who is between two actions rolls last of all.
    wait = (found.wait - (boards.powers[:, None] > 0)) % len(boards.seats)
    share = found.odds * np.take(THREAT_CLAIM, wait)[:, :, None]
    share += TOKEN_CLAIM * patterns.COUNT.take(found.own) + TOKEN_BENEATH_CLAIM * patterns.COUNT.take(
        found.beneath
    )
    share += STARTED_LINE_CLAIM * patterns.STARTS.take(found.pattern)
    share += GAP_CLAIM * patterns.COUNT.take(patterns.GAPS.take(found.pattern))
    return np.where(found.at_once, IMMEDIATE_WIN_CLAIM, np.minimum(share, IMMEDIATE_WIN_CLAIM))


@lru_cache(maxsize=4096)
def stakes(tiles: tuple[str, ...], seats: tuple[str, ...], to_win: int | None) -> Floats:
    """By seat: what winning each of the nine grids would gain it, then what its tiles are worth."""

    def lead(tiles: tuple[str, ...], seat: str) -> float:
        others = [_worth(tiles, other, to_win) for other in seats if other != seat]
        return _worth(tiles, seat, to_win) - sum(others) / len(others)

    table = np.zeros((len(seats), 10), np.float32)
    for index, seat in enumerate(seats):
        now = lead(tiles, seat)
        table[index, 9] = _worth(tiles, seat, to_win)
        for grid, tile in enumerate(tiles):
            if not tile:
                table[index, grid] = lead((*tiles[:grid], seat, *tiles[grid + 1 :]), seat) - now
    return table


def _worth(tiles: tuple[str, ...], seat: str, to_win: int | None) -> float:
    return _worth_of(tuple(tile == seat if tile else None for tile in tiles), to_win)


@lru_cache(maxsize=2 * 3**9)
def _worth_of(own: tuple[bool | None, ...], to_win: int | None) -> float:
    count = own.count(True)
    if to_win:
        return TILES_OF_THREE[3 - to_win + count] if count < to_win else MATCH_WORTH
    lines = [[own[grid] for grid in line] for line in LINES]
    in_line = [line.count(True) for line in lines if False not in line]
    if count >= 5 or 3 in in_line:
        return MATCH_WORTH
    return min(count + sum(TILES_IN_LINE[tiles] for tiles in in_line), MATCH_WORTH - 1)
