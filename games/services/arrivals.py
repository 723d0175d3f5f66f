"""Waiting for the players of a match that has started while they may be elsewhere: a paired or a live one."""

from datetime import timedelta

from django.core.cache import cache
from django.utils import timezone

from games.background import claims
from games.live import online, presence, push
from games.models import CLOCKS, Match, Seat, Status
from games.models.kinds import TRAITS

from . import clocks
from .locking import locked, publish

GRACE = timedelta(seconds=25)
"""A live clock waits this long. With `clocks.FIRST_MOVE`, a no-show is out within two minutes."""
CALL_KEPT_SECONDS = 10


def await_players(match: Match) -> None:
    """For a full table that is about to start. Unless it is paired, only those who are away count."""
    if match.traits.is_paired:
        match.awaits_players = match.timing.is_live
        awaited = match.seating
    elif match.timing.is_live and match.has_several_people:
        here = _here(match)
        awaited = [seat for seat in match.seating if seat.user_id and seat.user_id not in here]
    else:
        return
    for seat in awaited:
        seat.is_awaited = True
    Seat.objects.bulk_update(awaited, ["is_awaited"])


def is_long_overdue(match: Match) -> bool:
    """Whether anyone who is still awaited has had ample time to come."""
    ample = GRACE + clocks.FIRST_MOVE if match.timing.is_live else timedelta(days=1)
    return match.started_at is not None and match.started_at + ample <= timezone.now()


def note_call(user_id: int) -> None:
    """A program opens no page, so any call of the API is its arrival."""
    cache.set(_call_key(user_id), True, CALL_KEPT_SECONDS)


def check_all() -> None:
    awaited = Seat.objects.filter(is_awaited=True, left="", match__status=Status.ACTIVE)
    seats = list(awaited.values_list("match", "user", "match__clock", "match__kind"))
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
        for user_id in _here(match) & awaited.keys():
            clocks.note_arrival(match, awaited.pop(user_id))
            push.signal_users([user_id], "notices")  # Their other pages stop calling them.
        if match.awaits_players and (not awaited or match.started_at <= timezone.now() - GRACE):
            match.awaits_players = False
            clocks.settle(match)
        publish(match)


def _here(match: Match) -> set[int]:
    seats = [(match.pk, user.pk, match.clock, match.kind) for user in match.people]
    return {user_id for _match_id, user_id in _arrived(seats)}


def _arrived(seats: list[tuple[int, int, str, str]]) -> list[tuple[int, int]]:
    """Of (match, user, clock, kind). With a slow clock any page will do, as their turn may be days away."""
    users = {seat[1] for seat in seats}
    on_site, calls = online.among(users), cache.get_many([_call_key(pk) for pk in users])
    return [
        (match_id, user_id)
        for match_id, user_id, clock, kind in seats
        if _call_key(user_id) in calls
        or (_is_at_the_table(match_id, user_id, kind) if CLOCKS[clock].is_live else user_id in on_site)
    ]


def _is_at_the_table(match_id: int, user_id: int, kind: str) -> bool:
    """A paired match needs a touch, as it opens by itself from pages that do not know who is there."""
    if TRAITS[kind].is_paired:
        return presence.has_touched(match_id, user_id)
    return presence.last_report(match_id, user_id) is not None


def _call_key(user_id: int) -> str:
    return f"calling:{user_id}"
