"""A seat's average loss for each real decision, as the computer's level that loses as much."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Final, NamedTuple

from games import catalog

if TYPE_CHECKING:  # Importing it would load numpy.
    from games.bots.review import Grade as StoredGrade

RANGE_IN_ERRORS: Final = 1.64
"""The range reaches this many standard errors each way."""


class Grade(NamedTuple):
    decisions: int
    loss: float
    """In points."""
    level: int
    lowest: int
    highest: int


def read(game: catalog.Game, players: int, stored: "StoredGrade | None") -> Grade | None:
    losses = game.level_losses.get(players)
    if not stored or not losses:
        return None
    loss, margin = 100 * stored["loss"], 100 * RANGE_IN_ERRORS * stored["error"]
    level, lowest, highest = (_nearest_level(losses, loss + shift) for shift in (0, margin, -margin))
    return Grade(stored["decisions"], loss, level, lowest, highest)


def _nearest_level(losses: Sequence[float], loss: float) -> int:
    return 1 + min(range(len(losses)), key=lambda index: abs(losses[index] - loss))
