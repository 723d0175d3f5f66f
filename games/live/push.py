"""Announcing a change to every server process, once it has committed.

A push may be lost or late, and never fails the change that caused it: the hub's sweep makes up for it.
"""

from collections.abc import Iterable

from django.db import transaction

from games.models import Match

from .hub import hub
from .messages import Message


def match_changed(match: Match) -> None:
    users = [seat.user_id for seat in match.seating if seat.user_id]
    _after_commit({"type": "match", "match": match.pk, "revision": match.revision, "users": users}, match)


def everything_changed() -> None:
    """Many matches changed at once."""
    _after_commit({"type": "sweep"})


def signal_lobby() -> None:
    """Fire `tessera:lobby` on pages that list open tables."""
    _after_commit({"type": "signal", "name": "lobby", "topics": ["lobby"]})


def signal_match(match_id: int, name: str) -> None:
    """Fire `tessera:<name>` on every page that follows this match. The page fetches what it may see."""
    _after_commit({"type": "signal", "name": name, "topics": [f"match.{match_id}"]})


def signal_users(user_ids: Iterable[int], name: str) -> None:
    """Fire `tessera:<name>` on every page that these users have open."""
    _after_commit({"type": "signal", "name": name, "topics": [f"user.{pk}" for pk in user_ids]})


def disconnect(user_id: int) -> None:
    """Close a user's sockets. Their pages reload, and so find themselves signed out."""
    _after_commit({"type": "disconnect", "user": user_id})


def _after_commit(message: Message, match: Match | None = None) -> None:
    transaction.on_commit(lambda: hub.announce(message, match), robust=True)
