"""Who is looking at their match now. Pages report it with each heartbeat, and the cache forgets it soon."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db.models import QuerySet
from django.utils import timezone

from accounts import blocks
from accounts.models import User
from config.queries import CompiledQuery
from games.models import Seat

from . import push

KEPT_SECONDS = 25
"""Longer than two heartbeats."""
REPORT_DELAY = timedelta(seconds=1)
"""A page that reports leaving may have missed what happened this long before."""
IDLE_TIME = timedelta(minutes=3)
"""A page reports "idle" when it has not been touched for this long. Also in presence.js."""


class Look(NamedTuple):
    at: datetime
    """The player has seen the match as it stood then."""
    is_ongoing: bool
    page: str


class Seated(NamedTuple):
    colour: str
    hides_presence: bool


def last_look(match_id: int, user_id: int) -> Look | None:
    found = cache.get(_key(match_id, user_id))
    return Look(*found) if found else None


def report_looking(match_id: int, user_id: int, page: str) -> list[str]:
    """Returns the colours of the opponents who are there too, and do not hide it from this player."""
    seats = _seats(match_id)
    if user_id not in seats:
        return []
    before = last_look(match_id, user_id)
    cache.set(_key(match_id, user_id), (timezone.now(), True, page), KEPT_SECONDS)
    present = _present_opponents(match_id, user_id, seats)
    if not (before and before.is_ongoing):
        _announce(seats[user_id], present)
    return [seat.colour for seat in present.values() if not seat.hides_presence]


def report_leaving(
    match_id: int, user_id: int, page: str, *, was_connected: bool = True, is_idle: bool = False
) -> None:
    """Ignored if another of the player's pages has reported since, as after a reload."""
    look = last_look(match_id, user_id)
    if look and look.is_ongoing and look.page == page:
        at = max(look.at, timezone.now() - REPORT_DELAY) if was_connected else look.at
        at = timezone.now() - IDLE_TIME if is_idle else at
        cache.set(_key(match_id, user_id), (at, False, page), KEPT_SECONDS)
        if user_id in (seats := _seats(match_id)):
            _announce(seats[user_id], _present_opponents(match_id, user_id, seats))


def _key(match_id: int, user_id: int) -> str:
    return f"looking:{match_id}:{user_id}"


def _seats(match_id: int) -> dict[int, Seated]:
    return {user_id: Seated(colour, hides) for user_id, colour, hides in _seat_rows(match_id) if user_id}


@CompiledQuery
def _seat_rows(match_id: int) -> QuerySet[Seat, Any]:
    return Seat.objects.filter(match=match_id).values_list("user", "colour", "user__hide_presence")


def _present_opponents(match_id: int, user_id: int, seats: dict[int, Seated]) -> dict[int, Seated]:
    present = [pk for pk in seats if pk != user_id and (look := last_look(match_id, pk)) and look.is_ongoing]
    blocked = blocks.blocked_ids(User(pk=user_id)) if present else set()
    return {pk: seats[pk] for pk in present if pk not in blocked}


def _announce(seat: Seated, to: dict[int, Seated]) -> None:
    if to and not seat.hides_presence:
        push.signal_users(to, "presence")
