"""Tables about one grid, as one colour sees it.

A mask has a bit for each of a grid's nine cells. A pattern is a number in base 3 with a digit for each:
0 for empty, 1 for another's token and 2 for one's own.
"""

from typing import Final

import numpy as np

from games.bots.interface import Ints
from games.rules.otrixx.board import GRID_CELLS, GRID_OF, LINES, NEIGHBOURS

FULL: Final = 511
BIT_OF: Final = tuple(1 << GRID_CELLS[GRID_OF[cell]].index(cell) for cell in range(81))

_MASKS = np.arange(512)
_BITS = _MASKS[:, None] >> np.arange(9) & 1
TERNARY = _BITS @ 3 ** np.arange(9)
LINE_MASKS = [sum(1 << cell for cell in line) for line in LINES]

COUNT: Final = _BITS.sum(axis=1)
HAS_LINE: Final = np.any([_MASKS & line == line for line in LINE_MASKS], axis=0)

_DIGITS = np.arange(3**9)[:, None] // 3 ** np.arange(9) % 3
OWN: Final = (_DIGITS == 2) @ (1 << np.arange(9))
EMPTY: Final = (_DIGITS == 0) @ (1 << np.arange(9))


def pattern(own: Ints, occupied: Ints) -> Ints:
    return TERNARY.take(own) + TERNARY.take(occupied)


def _reach(source: int, target: int) -> Ints:
    """For each mask of the grid `source`, the cells of `target` that its tokens could move to."""
    each = [
        sum(BIT_OF[near] for near in NEIGHBOURS[cell] if GRID_OF[near] == target)
        for cell in GRID_CELLS[source]
    ]
    return np.bitwise_or.reduce(_BITS * each, axis=1)


INNER_REACH: Final = _reach(0, 0)
_OUTER_REACH = np.array(
    [[_reach(source, target) * (source != target) for target in range(9)] for source in range(9)], np.int16
)
OUTER_ROWS = np.ascontiguousarray(_OUTER_REACH.transpose(0, 2, 1))


def outer_reach(masks: Ints) -> Ints:
    """The cells of each grid that tokens in the other grids could move to. The last axis is the grid."""
    reach = OUTER_ROWS[0].take(masks[..., 0], axis=0)
    for grid in range(1, 9):
        reach |= OUTER_ROWS[grid].take(masks[..., grid], axis=0)
    return reach


def _lines() -> tuple[Ints, Ints, Ints, Ints]:
    gaps, blocks, slides, starts = np.zeros((4, 3**9), int)
    for line in LINE_MASKS:
        own, empty = COUNT[OWN & line], EMPTY & line
        gaps |= empty * (own == 2)
        blocks |= (line & ~OWN & ~empty) * (own == 2)
        slides |= (empty & INNER_REACH[OWN & ~line]) * (own == 2)
        starts += (own == 1) & (COUNT[empty] == 2)
    return gaps, blocks, slides, starts


# By pattern: the empty cells that would complete a line; the other colours' cells that would; the gaps
# that an own token of the same grid could move to; and how many lines hold one own token and
# nothing else.
GAPS, BLOCKS, SLIDES, STARTS = _lines()
