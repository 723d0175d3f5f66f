"""Who is looking at their match now. Pages report it with each heartbeat, and the cache forgets it soon."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from django.core.cache import cache
from django.utils import timezone

from accounts.models import User
from games import permissions
from games.models import Match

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


def last_look(match_id: int, user_id: int) -> Look | None:
    found = cache.get(_key(match_id, user_id))
    return Look(*found) if found else None


def report_looking(match_id: int, user_id: int, page: str) -> list[str]:
    """Returns the colours of the opponents who are there too, and do not hide it from this player."""
    user, others = _at_the_table(match_id, user_id)
    if user is None:
        return []
    before = last_look(match_id, user_id)
    cache.set(_key(match_id, user_id), (timezone.now(), True, page), KEPT_SECONDS)
    present = _looking(match_id, others)
    if not (before and before.is_ongoing):
        _announce(user, present)
    return [others[other] for other in permissions.with_visible_presence(user, present)]


def report_leaving(
    match_id: int, user_id: int, page: str, *, was_connected: bool = True, is_idle: bool = False
) -> None:
    """Ignored if another of the player's pages has reported since, as after a reload."""
    look = last_look(match_id, user_id)
    if look and look.is_ongoing and look.page == page:
        at = max(look.at, timezone.now() - REPORT_DELAY) if was_connected else look.at
        at = timezone.now() - IDLE_TIME if is_idle else at
        cache.set(_key(match_id, user_id), (at, False, page), KEPT_SECONDS)
        user, others = _at_the_table(match_id, user_id)
        if user:
            _announce(user, _looking(match_id, others))


def _key(match_id: int, user_id: int) -> str:
    return f"looking:{match_id}:{user_id}"


def _at_the_table(match_id: int, user_id: int) -> tuple[User | None, dict[User, str]]:
    """The user, if they have a seat, and the other players with their colours."""
    match = Match.find(match_id)
    colours = {seat.user: seat.colour for seat in match.seating if seat.user} if match else {}
    own = next((user for user in colours if user.pk == user_id), None)
    return own, {user: colour for user, colour in colours.items() if user != own}


def _looking(match_id: int, players: Iterable[User]) -> list[User]:
    return [each for each in players if (look := last_look(match_id, each.pk)) and look.is_ongoing]


def _announce(user: User, present: list[User]) -> None:
    if told := [other.pk for other in present if permissions.with_visible_presence(other, [user])]:
        push.signal_users(told, "presence")
