"""What the hub asks of the database. Each function serves many sockets with a few queries."""

import json
from collections.abc import Collection, Iterator, Sequence
from typing import TypeVar

from django.contrib.sessions.models import Session
from django.db.models import Count
from django.utils import timezone, translation

from accounts.models import User
from games.fragments import render_board
from games.models import Match

from .socket import Socket

T = TypeVar("T")


def signal(name: str) -> str:
    return json.dumps({"signal": name})


def frames(match_id: int, sockets: Sequence[Socket]) -> tuple[int, list[str | None]]:
    """The match's revision, and each socket's frame: None for one that may no longer see it."""
    match = Match.objects.filter(pk=match_id).first()
    if match is None:
        return 0, [None] * len(sockets)
    colours = {seat.user_id: seat.colour for seat in match.seating if seat.user_id}
    rendered: dict[tuple[str | None, str], str] = {}

    def frame(socket: Socket) -> str | None:
        colour = colours.get(socket.user_id or 0)
        if match.private and not colour and not socket.sees_private:
            return None
        if not match.started_at:
            return signal("table")
        if (kind := (colour, socket.language)) not in rendered:
            with translation.override(socket.language):
                rendered[kind] = render_board(match, colour)
        return rendered[kind]

    return match.revision, [frame(socket) for socket in sockets]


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


def signed_out(sockets: Collection[Socket]) -> list[Socket]:
    """Those whose session has ended since they connected."""
    ended = []
    for chunk in _chunks([socket for socket in sockets if socket.user_id]):
        sessions = Session.objects.filter(
            pk__in=[s.session_key for s in chunk], expire_date__gt=timezone.now()
        )
        keys = set(sessions.values_list("pk", flat=True))
        users = User.objects.filter(pk__in=[s.user_id for s in chunk], is_active=True)
        hashes = {user.get_session_auth_hash() for user in users if not user.is_suspended}
        ended += [s for s in chunk if s.session_key not in keys or s.auth_hash not in hashes]
    return ended


def _chunks(items: Collection[T], size: int = 500) -> Iterator[list[T]]:
    ordered = list(items)
    return (ordered[start : start + size] for start in range(0, len(ordered), size))
