"""Tiles and dice. A face is its corners' colours, clockwise from top left."""

from functools import cache
from itertools import combinations, permutations
from typing import Final, NamedTuple

COLOURS: Final = "RBKW"
START_FACE: Final = "RBKW"
DICE_PER_COLOUR: Final = 10
ACTION_FACES: Final = ("double", "draw", "flip", "none", "single", "turn")

FACES: Final = tuple(sorted("R" + "".join(rest) for rest in permutations("BKW")))
"""The six faces, each rotated to begin with R."""

ROTATIONS: Final = {face: tuple(face[turn:] + face[:turn] for turn in range(4)) for face in FACES}
BASE_FACE: Final = {rotation: face for face in FACES for rotation in ROTATIONS[face]}

TILES: Final = tuple(f"{one}/{other}" for one, other in combinations(FACES, 2))
"""The kinds of tile, in the order of `Position.bag`."""

FULL_BAG: Final = tuple({"RBKW/RWKB": 4, "RBWK/RKWB": 3, "RKBW/RWBK": 3}.get(tile, 6) for tile in TILES)

MERGES: Final = {(1, 1): 2, (2, 2): 3, (3, 3): 4, (4, 4): 5, (5, 5): 6, (1, 3): 4, (3, 1): 4}

CAPTURES_UP_TO: Final = {1: 0, 2: 1, 3: 2, 4: 2, 5: 3}
"""The highest value that each value can capture."""


class Die(NamedTuple):
    colour: str
    value: int


@cache
def tile_index(one: str, other: str) -> int:
    """Where the tile with these faces, in any order and rotation, stands in `TILES`."""
    return TILES.index("/".join(sorted((BASE_FACE[one], BASE_FACE[other]))))
