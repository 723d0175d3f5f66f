"""The hub's database queries. Each function serves many sockets with a few queries."""

import asyncio
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.models import Session
from django.db import close_old_connections
from django.db.models import Count
from django.utils import timezone

from accounts import outsiders
from accounts.models import User
from games.fragments.match import MatchBoards
from games.models import Match

from . import frames
from .sockets import Socket

T = TypeVar("T")


_pushing, _connecting = ThreadPoolExecutor(1, "push"), ThreadPoolExecutor(1, "socket")


async def read(query: Callable[..., T], *args: Any) -> T:
    """Run a query for a push."""
    return await asyncio.get_running_loop().run_in_executor(_pushing, with_connection, query, *args)


async def read_for_new_socket(query: Callable[[], T]) -> T:
    """On another thread, so that the pages that all come back after a restart delay no push."""
    return await asyncio.get_running_loop().run_in_executor(_connecting, with_connection, query)


def with_connection(query: Callable[..., T], *args: Any) -> T:
    """Afterwards the connection goes back to its pool, or is dropped if it has failed, as after a request."""
    try:
        return query(*args)
    finally:
        close_old_connections()


def boards(match_id: int, sockets: list[Socket]) -> tuple[int, list[tuple[list[Socket], str | None]]]:
    """The match's revision, and the frames for the sockets that have an older one."""
    match = Match.find(match_id)
    if match is None:
        return 0, [(sockets, None)]
    behind = [socket for socket in sockets if socket.revision < match.revision]
    return match.revision, list(frames.of_match(MatchBoards(match), behind))


def revisions(match_ids: Collection[int]) -> dict[int, int]:
    found: dict[int, int] = {}
    for chunk in _chunks(match_ids):
        found.update(Match.objects.filter(pk__in=chunk).values_list("pk", "revision"))
    return found


def waiting_counts(user_ids: Collection[int]) -> dict[int, int]:
    counts = dict.fromkeys(user_ids, 0)
    for chunk in _chunks(user_ids):
        counts.update(
            Match.objects.filter(waiting_for__in=chunk).values_list("waiting_for").annotate(Count("pk"))
        )
    return counts


def with_ended_sessions(sockets: Collection[Socket]) -> list[Socket]:
    """The sockets whose session has ended since they connected, or whom the site now shuts out."""
    ended = [s for s in sockets if not s.user_id] if outsiders.is_shut_out(AnonymousUser()) else []
    for chunk in _chunks([socket for socket in sockets if socket.user_id]):
        sessions = Session.objects.filter(
            pk__in=[s.session_key for s in chunk], expire_date__gt=timezone.now()
        )
        keys = set(sessions.values_list("pk", flat=True))
        users = User.objects.filter(pk__in=[s.user_id for s in chunk])
        allowed = (user for user in users if user.has_access and not outsiders.is_shut_out(user))
        hashes = {user.get_session_auth_hash() for user in allowed}
        ended += [s for s in chunk if s.session_key not in keys or s.auth_hash not in hashes]
    return ended


def _chunks(items: Collection[T], size: int = 500) -> Iterator[list[T]]:
    ordered = list(items)
    return (ordered[start : start + size] for start in range(0, len(ordered), size))
