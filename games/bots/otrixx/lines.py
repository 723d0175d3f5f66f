"""The kinds of line in a grid, as one colour sees them, and the ways in which a turn could complete one."""

from functools import lru_cache
from itertools import product
from typing import Any, Final, NamedTuple

import numpy as np

from games.bots.interface import Floats
from games.bots.otrixx.patterns import COUNT, INNER_REACH
from games.rules.interface import Dice
from games.rules.otrixx.dice import is_same_colour_twice, powers

WAYS: Final = (
    ("place",),
    ("move",),
    ("flip",),
    ("place", "place"),
    ("move", "place"),
    ("flip", "place"),
    ("flip", "move"),
)
"""The combinations of actions that one turn can hold, each sorted. A set of ways is a mask in this order."""
WAY_MASKS: Final = 1 << len(WAYS)
WITHOUT_PLACING: Final = sum(1 << bit for bit, way in enumerate(WAYS) if "place" not in way)


class Kind(NamedTuple):
    """How many of a line's cells are of each kind. The others hold tokens without the colour."""

    own: int
    beneath: int
    empty: int
    near: int
    """Those of the empty cells that an own token from outside the line could move to."""

    def ways(self) -> int:
        needs = (
            [["flip"]] * self.beneath
            + [["place"]] * (self.empty - self.near)
            + [["place", "move"]] * self.near
            + [["move"], ["place"]] * (3 - self.own - self.beneath - self.empty)
        )
        possible = {tuple(sorted(actions)) for actions in product(*needs)}
        return sum(1 << bit for bit, way in enumerate(WAYS) if way in possible)


KINDS: Final = [
    kind
    for kind in map(Kind._make, product(range(4), repeat=4))
    if kind.own < 3 and kind.own + kind.beneath + kind.empty <= 3 and kind.near <= kind.empty
]
WAYS_OF: Final = np.array([kind.ways() for kind in KINDS], np.uint8)

_KIND = np.zeros(4**4, np.uint8)
_KIND[np.array(KINDS) @ [64, 16, 4, 1]] = range(len(KINDS))
_COUNT = COUNT.astype(np.uint8)
_INNER_REACH = INNER_REACH.astype(np.int16)


def kind_of(line: Any, own: Any, beneath: Any, empty: Any, reach: Any) -> Any:
    """The index in `KINDS`. The arguments are masks, or arrays of them; `reach` is from other grids."""
    room = empty & line
    near = room & (reach | _INNER_REACH[own & ~line])
    return _KIND[_COUNT[own & line] * 64 + _COUNT[beneath & line] * 16 + _COUNT[room] * 4 + _COUNT[near]]


@lru_cache(maxsize=256)
def odds(dice: Dice, colour: str) -> Floats:
    """By mask of ways: the chance that a roll allows that colour one of them."""
    allowed = np.array([_allowed(dice, roll, colour) for roll in product(*dice)])
    return (np.arange(WAY_MASKS)[:, None] & allowed > 0).mean(axis=1)


def _allowed(dice: Dice, roll: tuple[str, ...], colour: str) -> int:
    """The ways that a roll gives to a colour."""
    if is_same_colour_twice(roll):
        return 0
    verbs = {colour: "place", "move": "move", "flip": "flip"}
    usable = [[verbs[each] for each in powers(*die) if each in verbs] for die in zip(dice, roll, strict=True)]
    turns: set[tuple[str, ...]] = {(verb,) for die in usable for verb in die}
    if len(roll) == 2:
        turns.update(tuple(sorted(pair)) for pair in product(*usable))
    return sum(1 << bit for bit, way in enumerate(WAYS) if way in turns)
