"""How far each die is from those it could merge with, capture or be captured by."""

from collections.abc import Collection
from itertools import product
from typing import Final

import numpy as np

from games.bots.ditic.tracks import Change, Tracks
from games.bots.interface import Ints
from games.rules.ditic import DiticState
from games.rules.ditic.grid import XY, diagonals, sides
from games.rules.ditic.material import CAPTURES_UP_TO, COLOURS

FAR: Final = 12
"""The distance to a die that does not exist. Real distances are capped just below it."""
_DETOUR_STEPS: Final = 2
"""The steps added when no first step towards a die is free."""

_MAX_OFFSET = 9
_OFFSETS = list(product(range(-_MAX_OFFSET, _MAX_OFFSET + 1), repeat=2))
_DIRECTIONS = (*sides((0, 0)), *diagonals((0, 0)))
_NEIGHBOUR = np.array([1 << _DIRECTIONS.index(at) if at in _DIRECTIONS else 0 for at in _OFFSETS], np.uint8)
_SIDES = 0b1111
_DIAGONAL_MODE = 16
"""The movement mode of a die that also steps diagonally. Any other is a mask of sides it can jump over."""
_CAPTURES = np.array([0, *CAPTURES_UP_TO.values()], np.int8)
_GUARDED = np.array([0, 0, 0, 0, _SIDES, 0xFF], np.uint8)


def _route(mode: int, x: int, y: int) -> tuple[int, int]:
    """The steps to an offset on an open track, and the directions that begin such a route."""

    def length(x: int, y: int) -> int:
        return max(abs(x), abs(y)) if mode == _DIAGONAL_MODE else abs(x) + abs(y)

    steps = length(x, y)
    ways = list(enumerate(_DIRECTIONS if mode == _DIAGONAL_MODE else _DIRECTIONS[:4]))
    if steps == 1 or any(
        mode % _DIAGONAL_MODE >> way & 1 and (x, y) == (2 * dx, 2 * dy) for way, (dx, dy) in ways
    ):
        return 1, 0
    first_steps = sum(1 << way for way, (dx, dy) in ways if length(x - dx, y - dy) < steps)
    return min(steps, FAR - 1 - _DETOUR_STEPS) or FAR, first_steps


_ROUTES = np.array([_route(mode, *at) for mode in range(_DIAGONAL_MODE + 1) for at in _OFFSETS], np.uint8)
_STEPS, _FIRST_STEPS = np.ascontiguousarray(_ROUTES.T)


class Spacing:
    """Each array is by slot and change. A slot holds a die of one colour, or none with value 0."""

    def __init__(self, tracks: Tracks) -> None:
        colours, (x, y, value) = _slots(tracks.view, tracks.changes)
        self.x, self.y = x, y
        self.value = value = value.astype(np.int8)
        self.owner = np.array([tracks.seats.index(c) if c in tracks.seats else -1 for c in colours], int)
        """By slot: an index into the remaining seats, or -1."""
        present = value > 0

        # Arrays of pairs are by the other die, then the die itself, then the change.
        offset = (
            _clamped_offsets(x) * (2 * _MAX_OFFSET + 1) + _clamped_offsets(y) + len(_OFFSETS) // 2
        ).astype(np.intp)
        beside = _NEIGHBOUR.take(offset) * present[:, None]
        occupied_around = np.bitwise_or.reduce(beside, axis=0)
        self.exits = _crossings_around(tracks.view.crossings, x, y) & ~occupied_around
        self.exits[value > 2] &= _SIDES
        route = offset + np.where(
            value <= 2, _DIAGONAL_MODE, (occupied_around & _SIDES) * (value == 3)
        ).astype(int) * len(_OFFSETS)
        first_steps = _FIRST_STEPS.take(route)
        steps = _STEPS.take(route) + ((first_steps > 0) & (first_steps & self.exits == 0)) * np.uint8(
            _DETOUR_STEPS
        )

        letters = np.array(colours, "U1")
        allied = (letters[:, None] == letters)[:, :, None]
        other = value[:, None]
        self._to_own = np.maximum(steps, ~(allied & present[:, None]) * np.uint8(FAR))
        self.partner = self.nearest_own(other == value)
        """The steps to the nearest own die of the same value."""
        self.one_three_partner = self.nearest_own((other + value == 4) & (other != value))
        """For a 1 the nearest 3, and for a 3 the nearest 1."""
        self.next_higher = self.nearest_own(other == value + 1)
        self.protected = (beside * allied & _GUARDED.take(value)[:, None]).any(axis=0)

        seated = self.owner >= 0
        rivals = ~allied & (seated[:, None] & seated)[:, :, None]
        exposed = (present & ~self.protected)[:, None]
        attacks = np.maximum(steps, ~(rivals & exposed & (other <= _CAPTURES.take(value))) * np.uint8(FAR))
        self.target = attacks.min(axis=0, initial=FAR)
        self.attacker = attacks.min(axis=1, initial=FAR)

    def nearest_own(self, pairs: np.ndarray) -> Ints:
        """The steps to the nearest die of the same colour among `pairs`."""
        return np.maximum(self._to_own, ~pairs * np.uint8(FAR)).min(axis=0, initial=FAR)


def _clamped_offsets(along: Ints) -> Ints:
    return np.maximum(np.minimum(along[:, None] - along, _MAX_OFFSET), -_MAX_OFFSET)


def _slots(view: DiticState, changes: Collection[Change]) -> tuple[list[str], Ints]:
    """Each slot's colour; and x, y and value by slot and change."""
    dice = sorted(view.dice.items())
    slot_at = {point: slot for slot, (point, _) in enumerate(dice)}
    colours = [die.colour for _, die in dice]
    spare: dict[tuple[str, int], int] = {}
    edits = []
    for column, change in enumerate(changes):
        created = dict.fromkeys(COLOURS, 0)
        for origin, point, die in change:
            if origin is None:
                created[die.colour] += 1
                slot = spare.setdefault((die.colour, created[die.colour]), len(dice) + len(spare))
            else:
                slot = slot_at[origin]
                if point in slot_at:
                    edits.append((slot_at[point], column, *point, 0))
            edits.append((slot, column, *point, die.value))
    colours += [colour for colour, _ in spare]
    table = np.zeros((3, len(colours), len(changes)), np.int16)
    if dice:
        table[:, : len(dice)] = np.array([(*point, die.value) for point, die in dice]).T[:, :, None]
    if edits:
        edited = np.array(edits).T
        table[:, edited[0], edited[1]] = edited[2:]
    return colours, table


def _crossings_around(crossings: Collection[XY], x: Ints, y: Ints) -> Ints:
    """The mask of directions in which a crossing lies next to each point."""
    points = np.array([*crossings, (0, 0)])
    low, high = points.min() - 3, points.max() + 3
    low, high = min(low, x.min(initial=0), y.min(initial=0)), max(high, x.max(initial=0), y.max(initial=0))
    masks = np.zeros((high - low + 1,) * 2, np.uint8)
    across, down = (points[:-1] - low).T
    for way, (dx, dy) in enumerate(_DIRECTIONS):
        masks[across - dx, down - dy] |= 1 << way
    return masks[x - low, y - low]
