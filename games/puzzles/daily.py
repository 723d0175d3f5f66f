"""The puzzle of the day."""

import random
from functools import cache

from django.utils import timezone

from . import collection


def number(game: str) -> int:
    """The same for everyone, and new at midnight UTC. 0 for a game without puzzles."""
    order = _order(collection.count(game))
    return order[timezone.now().toordinal() % len(order)] if order else 0


@cache
def _order(count: int) -> list[int]:
    """Shuffled, so that easy and hard days mix, and all come once before any comes again."""
    return random.Random(0).sample(range(1, count + 1), count)
