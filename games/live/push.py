"""Announcing a change to every server process, once it has committed.

A push may be lost or late, and never fails the change that caused it: the hub's sweep mends what is missed.
"""

import asyncio
import logging
from collections.abc import Callable, Iterable
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction

from games.models import Match

logger = logging.getLogger(__name__)

GROUP = "servers"
SEND_SECONDS = 2

Message = dict[str, Any]

relay: Callable[[Message, Match | None], None] | None = None
"""Set by this process's hub, which sends on the server's own loop, so that Redis keeps no caller waiting."""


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


async def broadcast(message: Message, group: str = GROUP) -> bool:
    try:
        async with asyncio.timeout(SEND_SECONDS):
            await get_channel_layer().group_send(group, message)
    except Exception as error:
        logger.warning("A push was lost: %s", type(error).__name__)
        return False
    return True


def layer_works() -> bool:
    return async_to_sync(broadcast)({"type": "probe"}, "health")


def _after_commit(message: Message, match: Match | None = None) -> None:
    transaction.on_commit(lambda: _send(message, match), robust=True)


def _send(message: Message, match: Match | None) -> None:
    if relay:
        relay(message, match)
    else:
        async_to_sync(broadcast)(message)
