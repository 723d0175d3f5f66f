"""The dice: the standard ones, what their faces allow, and which others can be played with."""

from collections import Counter
from functools import lru_cache
from itertools import product
from typing import Final

from games.rules.interface import BadHouseRules, Dice
from games.rules.otrixx.material import COLOURS

ACTION_FACES: Final = ("move", "flip", "joker")
FACES_PER_DIE: Final = 6

STANDARD: Final[dict[int, Dice]] = {
    2: (("W", "P", "move", "move", "flip", "joker"),),
    3: (("W", "P", "G", "move", "flip", "joker"),),
    4: (("W", "P", "G", "Y", "move", "joker"), ("W", "P", "G", "Y", "flip", "joker")),
}
"""By number of players."""

_MAX_QUOTED_CHARACTERS = 20


def possible_faces(players: int) -> tuple[str, ...]:
    return (*COLOURS[:players], *ACTION_FACES)


@lru_cache(maxsize=256)
def rolls(dice: Dice) -> tuple[tuple[str, int], ...]:
    """Each `roll` event with its weight, sorted."""
    return tuple(sorted(Counter("roll " + " ".join(faces) for faces in product(*dice)).items()))


def powers(die: tuple[str, ...], face: str) -> tuple[str, ...]:
    """The powers that a face gives. A power is one thing to do: a colour to place, "move" or "flip"."""
    if face != "joker":
        return (face,)
    return tuple(dict.fromkeys(other for other in die if other != "joker"))


def is_same_colour_twice(roll: tuple[str, ...]) -> bool:
    return len(roll) == 2 and roll[0] == roll[1] and roll[0] not in ACTION_FACES


def placing_rolls(dice: Dice, colour: str) -> int:
    """How many of the equally likely rolls allow placing that colour."""
    return sum(
        any(colour in powers(die, face) for die, face in zip(dice, roll, strict=True))
        for roll in product(*dice)
        if not is_same_colour_twice(roll)
    )


def favoured(dice: Dice, players: int) -> tuple[str, ...]:
    """The colours that can be placed most often, unless all can be equally often."""
    counts = {colour: placing_rolls(dice, colour) for colour in COLOURS[:players]}
    best = tuple(colour for colour, count in counts.items() if count == max(counts.values()))
    return best if len(best) < players else ()


@lru_cache(maxsize=256)
def checked(dice: Dice, players: int) -> Dice:
    """The dice as house rules hold them: empty if they are the standard ones. Raises `BadHouseRules`."""
    standard, allowed = STANDARD[players], possible_faces(players)
    if not dice or [sorted(die) for die in dice] == [sorted(die) for die in standard]:
        return ()
    if len(dice) != len(standard):
        raise BadHouseRules("dice_count", count=len(standard))
    for die in dice:
        for face in die:
            if face not in allowed:
                raise BadHouseRules("no_such_face", face=face[:_MAX_QUOTED_CHARACTERS], faces=list(allowed))
        if len(die) != FACES_PER_DIE:
            raise BadHouseRules("face_count", count=FACES_PER_DIE)
    if not any(placing_rolls(dice, colour) for colour in COLOURS[:players]):
        raise BadHouseRules("nothing_to_place")
    if any(set(die) == {"joker"} for die in dice):
        raise BadHouseRules("only_jokers")
    return dice
