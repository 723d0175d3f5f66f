"""What stands for a puzzle in a player's progress.

When a game's puzzles are replaced, the new ones take the old numbers but get new marks. So players keep their
totals and streaks, and have met none of the new ones.
"""

from collections.abc import Iterable
from typing import Any, Final

from accounts.models import User
from games.exercises import progress

_REPLACED: Final = {"ditic": 200}
"""How many of a game's puzzles have been replaced. They have the first marks."""


def of(game: str, number: int) -> int:
    return _REPLACED.get(game, 0) + number


def numbers(game: str, marks: Iterable[int]) -> list[int]:
    """Those of today's puzzles."""
    return [mark - of(game, 0) for mark in marks if mark > of(game, 0)]


def export(user: User) -> list[dict[str, Any]]:
    """Progress for the data download, with the numbers that pages show."""
    rows = progress.export(user)
    for row in rows:
        for field in "solved", "missed":
            row[f"{field}_of_replaced_puzzles"] = [mark for mark in row[field] if mark <= of(row["game"], 0)]
            row[field] = numbers(row["game"], row[field])
    return rows
