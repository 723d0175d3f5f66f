"""Waiting for the players of a match that the site has paired. Nobody asked them whether they were ready."""

from datetime import timedelta

from django.core.cache import cache
from django.utils import timezone

from games.background import claims
from games.live import online, presence
from games.models import CLOCKS, Match, Seat, Status

from . import clocks
from .locking import locked, publish

GRACE = timedelta(seconds=25)
"""A live clock waits this long. With `clocks.FIRST_MOVE`, a no-show is out within two minutes."""
CALL_KEPT_SECONDS = 10


def await_players(match: Match) -> None:
    """For a full table that is about to start."""
    match.awaits_players = match.timing.is_live
    match.seats.update(is_awaited=True)
    for seat in match.seating:
        seat.is_awaited = True


def is_long_overdue(match: Match) -> bool:
    """Whether anyone who is still awaited has had ample time to come."""
    ample = GRACE + clocks.FIRST_MOVE if match.timing.is_live else timedelta(days=1)
    return match.started_at is not None and match.started_at + ample <= timezone.now()


def note_call(user_id: int) -> None:
    """A program opens no page, so any call of the API is its arrival."""
    cache.set(_call_key(user_id), True, CALL_KEPT_SECONDS)


def check_all() -> None:
    awaited = Seat.objects.filter(is_awaited=True, left="", match__status=Status.ACTIVE)
    seats = list(awaited.values_list("match", "user", "match__clock"))
    changed = {match_id for match_id, _user_id in _arrived(seats)}
    waiting = Match.objects.filter(awaits_players=True)
    changed.update(waiting.exclude(pk__in=awaited.values("match")).values_list("pk", flat=True))
    changed.update(waiting.filter(started_at__lte=timezone.now() - GRACE).values_list("pk", flat=True))
    claims.run_each(sorted(changed), check)


def check(match_id: int) -> None:
    """Record who has arrived, and start the clock once all have or the grace is over."""
    with locked(match_id) as match:
        if match.status != Status.ACTIVE or match.started_at is None:
            return
        awaited = {
            seat.user_id: seat for seat in match.seating if seat.is_awaited and seat.user_id and not seat.left
        }
        for _match_id, user_id in _arrived([(match.pk, user_id, match.clock) for user_id in awaited]):
            seat = awaited.pop(user_id)
            seat.is_awaited = False
            seat.save(update_fields=["is_awaited"])
        if match.awaits_players and (not awaited or match.started_at <= timezone.now() - GRACE):
            match.awaits_players = False
            clocks.settle(match)
        publish(match)


def _arrived(seats: list[tuple[int, int, str]]) -> list[tuple[int, int]]:
    """Of (match, user, clock). With a slow clock any page will do, as it may not be their turn for days."""
    users = {user_id for _match_id, user_id, _clock in seats}
    on_site, calls = online.among(users), cache.get_many([_call_key(pk) for pk in users])
    return [
        (match_id, user_id)
        for match_id, user_id, clock in seats
        if _call_key(user_id) in calls
        or (presence.has_touched(match_id, user_id) if CLOCKS[clock].is_live else user_id in on_site)
    ]


def _call_key(user_id: int) -> str:
    return f"calling:{user_id}"
