"""Who is looking at their match now. Pages report it with each heartbeat, and the cache forgets it soon."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.core.cache import cache
from django.utils import timezone

from accounts.models import User
from games import permissions
from games.models import Match

from . import push

KEPT_SECONDS = 25
"""Longer than two heartbeats."""


class Report(NamedTuple):
    at: datetime
    page: str


def last_report(match_id: int, user_id: int) -> datetime | None:
    """When the player's page last said that they are at the table. None once they have left."""
    report = _report(match_id, user_id)
    return report.at if report else None


def note_touch(match_id: int, user_id: int) -> None:
    """A page can open by itself, so only a tap or a key shows that someone is there."""
    cache.set(f"touched:{match_id}:{user_id}", True, KEPT_SECONDS)


def has_touched(match_id: int, user_id: int) -> bool:
    return bool(cache.get(f"touched:{match_id}:{user_id}"))


def report_looking(match_id: int, user_id: int, page: str) -> list[str]:
    """Returns the colours of the opponents who are there too, and do not hide it from this player."""
    user, others = _at_the_table(match_id, user_id)
    if user is None:
        return []
    before = _report(match_id, user_id)
    cache.set(_key(match_id, user_id), (timezone.now(), page), KEPT_SECONDS)
    present = _looking(match_id, others)
    if not before:
        _announce(user, present)
    return [others[other] for other in permissions.with_visible_presence(user, present)]


def report_leaving(match_id: int, user_id: int, page: str) -> None:
    """Ignored if another of the player's pages has reported since, as after a reload."""
    report = _report(match_id, user_id)
    if report and report.page == page:
        cache.delete(_key(match_id, user_id))
        user, others = _at_the_table(match_id, user_id)
        if user:
            _announce(user, _looking(match_id, others))


def _report(match_id: int, user_id: int) -> Report | None:
    found = cache.get(_key(match_id, user_id))
    return Report(*found) if found else None


def _key(match_id: int, user_id: int) -> str:
    return f"looking:{match_id}:{user_id}"


def _at_the_table(match_id: int, user_id: int) -> tuple[User | None, dict[User, str]]:
    """The user, if they have a seat, and the other players with their colours."""
    match = Match.find(match_id)
    colours = {seat.user: seat.colour for seat in match.seating if seat.user} if match else {}
    own = next((user for user in colours if user.pk == user_id), None)
    return own, {user: colour for user, colour in colours.items() if user != own}


def _looking(match_id: int, players: Iterable[User]) -> list[User]:
    return [each for each in players if _report(match_id, each.pk)]


def _announce(user: User, present: list[User]) -> None:
    if told := [other.pk for other in present if permissions.with_visible_presence(other, [user])]:
        push.signal_users(told, "presence")
