"""The id under which a player's progress keeps a puzzle.

When a game's puzzles are replaced, the new ones take the old numbers but get new ids. So players keep their
totals and streaks, and have met none of the new ones.
"""

from collections.abc import Iterable
from typing import Any, Final

from accounts.models import User
from games.exercises import progress

_REPLACED: Final = {"ditic": 200}
"""How many of a game's puzzles have been replaced. They have the first ids."""


def of(game: str, number: int) -> int:
    return _REPLACED.get(game, 0) + number


def numbers(game: str, ids: Iterable[int]) -> list[int]:
    """The numbers of those that have not been replaced."""
    return [puzzle_id - of(game, 0) for puzzle_id in ids if puzzle_id > of(game, 0)]


def export(user: User) -> list[dict[str, Any]]:
    """Progress for the data download, with the numbers that pages show."""
    rows = progress.export(user)
    for row in rows:
        for field in "solved", "missed":
            row[f"{field}_of_replaced_puzzles"] = [each for each in row[field] if each <= of(row["game"], 0)]
            row[field] = numbers(row["game"], row[field])
    return rows
