"""Conditions that keep SQLite to the right index.

It has no statistics, so it takes "one status" or "one game" to mean a few rows, and may read them all.
"""

from typing import Any

from django.db.models import Q, QuerySet

from games import catalog

from .match import Seat


def match_ids_of(user_id: int) -> QuerySet[Seat, Any]:
    """For `pk__in` or `match__in`, beside a condition on the status or the game."""
    return Seat.objects.filter(user=user_id).values("match")


def of_game(slug: str) -> Q:
    """For use beside a narrower condition. Being negated, it cannot use the game's index."""
    return ~Q(game__in=sorted(set(catalog.GAMES) - {slug}))
