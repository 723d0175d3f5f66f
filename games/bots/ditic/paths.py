"""Walking distances between dice of value 3 or more, over the crossings and round obstacles.

A board is a column of 64-bit rows, and one flood fill runs for every such die of every layout at once.
"""

from typing import Final

import numpy as np

from games.bots.ditic.spacing import FAR, Spacing
from games.bots.ditic.tracks import STAGES, Tracks
from games.bots.interface import Ints
from games.rules.ditic.grid import XY, corners
from games.rules.ditic.material import CAPTURES_UP_TO
from games.rules.ditic.tiles import new_crossings

_MIN_VALUE: Final = 3
_ONE = np.uint64(1)
_LIFTED = np.array([stage.startswith("lifted") for stage in STAGES])


def layouts(tracks: Tracks) -> tuple[Ints, Ints, list[list[XY]]]:
    """Each row's layout; and for each layout its change to the dice and the crossings it gains or loses."""
    view, crossings = tracks.view, tracks.view.crossings
    toggled: list[list[XY]] = [[]]
    variant = np.zeros(len(tracks.places) + 1, int)
    if view.hand or _LIFTED[tracks.stage].any():
        for site, place in enumerate(tracks.places):
            points = new_crossings(view.track, place) if view.hand else crossings.intersection(corners(place))
            if points:
                variant[site] = len(toggled)
                toggled.append(list(points))
    keys, layout = np.unique(tracks.change * len(toggled) + variant[tracks.site], return_inverse=True)
    return layout, keys // len(toggled), [toggled[key] for key in (keys % len(toggled)).tolist()]


def walks(tracks: Tracks, spacing: Spacing, changes: Ints, toggled: list[list[XY]]) -> Ints:
    """The steps to a partner and to a die of the next value, each by slot and layout."""
    value = spacing.value[:, changes]
    found = np.full((2, *value.shape), FAR)
    wanted = (np.minimum(spacing.partner, spacing.next_higher) < FAR)[:, changes]
    slots, columns = np.nonzero(wanted & (value >= _MIN_VALUE) & (spacing.owner >= 0)[:, None])
    if not len(slots):
        return found
    left, top = np.min(list(tracks.view.track), axis=0).tolist()
    height = max(y for _, y in tracks.view.track) - top + 2

    # A track wider than 64 wraps round, which only makes the estimate less exact.
    rows = [0] * height
    for x, y in tracks.view.crossings:
        rows[y - top] |= 1 << (x - left) % 64
    ground = np.repeat(np.array(rows, np.uint64)[:, None], len(changes), axis=1)
    for column, points in enumerate(toggled):
        for x, y in points:
            ground[y - top, column] ^= np.uint64(1 << (x - left) % 64)

    bits = _ONE << ((spacing.x[:, changes] - left) % 64).astype(np.uint64)
    lines = spacing.y[:, changes] - top
    allied, others, own = (
        spacing.owner[:, None] == spacing.owner[slots],
        value[:, columns],
        value[slots, columns],
    )
    solid = (others > np.where(own == 5, CAPTURES_UP_TO[5], CAPTURES_UP_TO[_MIN_VALUE])) | allied & (
        others > 0
    )
    kinds = (solid, allied & (others == own), allied & (others == own + 1))
    boards = np.zeros((len(kinds), height, len(slots)), np.uint64)
    kind, slot, flood = np.nonzero(kinds)
    np.bitwise_or.at(boards, (kind, lines[slot, columns[flood]], flood), bits[slot, columns[flood]])
    start = np.zeros_like(boards[0])
    start[lines[slots, columns], np.arange(len(slots))] = bits[slots, columns]
    touched = _flood(start, ground[:, columns] & ~boards[0])
    for index, targets in enumerate(boards[1:] & ~start):
        found[index, slots, columns] = FAR - np.bitwise_or.reduce(touched & targets, axis=1).astype(bool).sum(
            0
        )
    return found


def _flood(start: np.ndarray, passable: np.ndarray) -> np.ndarray:
    """The points that can be entered within 1, 2, 3… steps."""
    touched = np.empty((FAR - 1, *start.shape), np.uint64)
    reached = start
    for edge in touched:
        np.bitwise_or(reached << _ONE, reached >> _ONE, out=edge)
        edge[1:] |= reached[:-1]
        edge[:-1] |= reached[1:]
        reached = edge & passable | start
    return touched
