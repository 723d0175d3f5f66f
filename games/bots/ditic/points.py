"""Tables about the corners that meet at one point.

A point's code counts the corners of each colour in base 5, and holds above that a mask of the colours
that the point has already given a die.
"""

from typing import Final

import numpy as np

from games.bots.interface import Floats, Ints
from games.rules.ditic.grid import XY, bounded_cache, corners
from games.rules.ditic.material import COLOURS
from games.rules.ditic.position import Position
from games.rules.ditic.tiles import die_for

NO_CORNER: Final = len(COLOURS)
CORNER: Final = np.array([1, 5, 25, 125, 0])
"""What a corner adds to a code, by its colour."""
_CORNER_CODES: Final = 5**4

PROSPECTS: Final = ("one", "two", "three", "four", "pair", "half", "tip", "open")
"""The kinds of chance that a point gives a colour of a new die.

"one" to "four": it lacks one tile, and that colour's corner there would create its die of that value.
"pair", "half": it has two tiles, and both corners or one of them have the colour.
"tip": it has one tile, whose corner has the colour. "open": it lacks one tile, whatever the colours.
"""

_WEIGHT = dict(zip(COLOURS, CORNER.tolist(), strict=False))
_GIVEN = {colour: _CORNER_CODES << index for index, colour in enumerate(COLOURS)}


def codes(position: Position) -> dict[XY, int]:
    found = {point: sum(_GIVEN[colour] for colour in given) for point, given in position.given.items()}
    for place, face in position.track.items():
        for point, weight in _weighted_corners(place, face):
            found[point] = found.get(point, 0) + weight
    return found


@bounded_cache
def _weighted_corners(place: XY, face: str) -> tuple[tuple[XY, int], ...]:
    return tuple((point, _WEIGHT[colour]) for point, colour in zip(corners(place), face, strict=True))


def _tables() -> tuple[Floats, Ints]:
    prospects = np.zeros((16, _CORNER_CODES, len(COLOURS), len(PROSPECTS)), np.float32)
    new_dice = np.zeros((16, _CORNER_CODES, NO_CORNER + 1), int)
    not_given = np.arange(16)[:, None] >> np.arange(len(COLOURS)) & 1 == 0
    for code in range(_CORNER_CODES):
        meeting = "".join(colour * (code // weight % 5) for colour, weight in _WEIGHT.items())
        for index, colour in enumerate(COLOURS):
            if len(meeting) == 3:
                prospects[:, code, index, PROSPECTS.index("open")] = 1
                if die := die_for(meeting + colour, colour):
                    owner = COLOURS.index(die.colour)
                    new_dice[not_given[:, owner], code, index] = owner * 8 + die.value
                    if owner == index:
                        prospects[not_given[:, index], code, index, die.value - 1] = 1
            elif len(meeting) < 3 and colour in meeting:
                kind = "tip" if len(meeting) == 1 else "pair" if meeting == colour * 2 else "half"
                prospects[not_given[:, index], code, index, PROSPECTS.index(kind)] = 1
    return prospects.reshape(-1, len(COLOURS), len(PROSPECTS)), new_dice.reshape(-1, NO_CORNER + 1)


# By code and colour: which prospects the point is to that colour; and the die that a corner of that colour
# would create there, as its own colour × 8 + its value, or 0.
PROSPECTS_OF, NEW_DIE_OF = _tables()
