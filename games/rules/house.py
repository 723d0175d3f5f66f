"""What all games' house rules share: their version, the check of a goal, and dice as text."""

from collections.abc import Sequence
from typing import Final

from games.rules.interface import RULEBOOK, BadHouseRules, Dice, HouseRules

VERSION: Final = 2
"""The rules version of a match with any house rule. A release that has no house rules refuses it."""


def version_of(house: HouseRules) -> int:
    return 1 if house == RULEBOOK else VERSION


def check_goal(goal: int | None, goals: Sequence[int]) -> None:
    if goal is not None and goal not in goals:
        raise BadHouseRules("no_such_goal", goals=list(goals))


def write_faces(faces: Sequence[Sequence[str]]) -> str:
    return " / ".join(" ".join(die) for die in faces)


def read_faces(text: str) -> Dice:
    """The inverse of `write_faces`, in any letter case and spacing. The faces are not checked."""
    dice = text.lower().split("/") if text.strip() else []
    return tuple(tuple(face.upper() if len(face) == 1 else face for face in die.split()) for die in dice)
