"""A match's clock. It either runs towards `deadline`, or is stopped with `time_held` left."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet, Value
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from config.queries import CompiledQuery
from config.refusals import Conflict
from games.live import push
from games.models import SLOW_CLOCKS, Match, Seat, SiteClock, Status

FIRST_MOVE = timedelta(seconds=90)
"""In place of a live bank, so that nobody waits out an absent player's whole clock."""


def is_overdue(match: Match) -> bool:
    return match.deadline is not None and match.deadline <= timezone.now()


def fill_banks(match: Match) -> None:
    if match.timing.bank:
        for seat in match.seating:
            seat.bank = None if seat.bot else match.timing.bank
        Seat.objects.bulk_update(match.seating, ["bank"])


def pass_turn(match: Match, colour: str) -> None:
    """Stop the clock of the turn that has ended, and start that of `colour`. The computer has none."""
    timing = match.timing
    if timing.bank and (left := match.time_left) is not None:
        previous = match.seat(match.to_act)
        # More than the turn began with can be left only if the system's time was set back.
        left = min(max(left, timedelta()), previous.bank or timedelta())
        previous.bank = left + timing.increment
        if timing.is_slow:
            # The increment never takes a bank past its starting size. A moderator's extra time can.
            previous.bank = min(previous.bank, max(timing.bank, left))
        previous.save(update_fields=["bank"])
    match.to_act = colour
    restart_turn(match)


def restart_turn(match: Match) -> None:
    """Give the seat to act all the time that its turn begins with."""
    seat = match.seat(match.to_act)
    match.turn_started_at = timezone.now()
    if match.is_on_first_move:
        _set(match, FIRST_MOVE)
    else:
        _set(match, None if seat.bot else match.timing.per_turn or seat.bank)


def note_first_move(match: Match, seat: Seat) -> None:
    """Call it before the seat to act plays its first action in a locked match."""
    if match.is_on_first_move:
        _set(match, seat.bank)
    seat.has_acted, seat.is_awaited = True, False
    seat.save(update_fields=["has_acted", "is_awaited"])


def note_arrival(match: Match, seat: Seat) -> None:
    """For an awaited seat of a locked match. If that ends `FIRST_MOVE`, its own time starts."""
    was_on_first_move = match.is_on_first_move
    seat.is_awaited = False
    seat.save(update_fields=["is_awaited"])
    if was_on_first_move and not match.is_on_first_move:
        _set(match, seat.bank)


def settle(match: Match) -> None:
    """Stop or restart a locked match's clock, after a pause or a vacation has begun or ended."""
    _set(match, match.time_left)


def give_time(match: Match, colour: str, extra: timedelta) -> None:
    """Add to a seat's time in a locked match. The caller publishes."""
    seat = match.seat(colour)
    left = match.time_left if colour == match.to_act else None
    if left is None and seat.bank is None:
        raise Conflict("no_clock", _("That player has no running clock to add time to."))
    if left is not None:
        _set(match, left + extra)
    if seat.bank is not None:
        seat.bank += extra
        seat.save(update_fields=["bank"])


@transaction.atomic
def pause_all(*, paused: bool) -> None:
    """Stop every clock on the site, or restart those that nothing else stops. Play goes on meanwhile."""
    site = SiteClock.load(lock=True)
    site.paused = paused
    site.save(update_fields=["paused"])
    # A clock that is set before this commits would use the old `paused`, and the update would miss it.
    going = Match.objects.filter(status__in=[Status.OPEN, Status.ACTIVE]).order_by("pk")
    list(going.select_for_update(no_key=True).values_list("pk"))
    now = timezone.now()
    revision = F("revision") + 1
    if paused:
        running = Match.objects.filter(deadline__isnull=False)
        running.update(time_held=F("deadline") - Value(now), deadline=None, revision=revision)
    else:
        held = Match.objects.filter(
            status=Status.ACTIVE, time_held__isnull=False, paused=False, awaits_players=False
        ).exclude(clock__in=SLOW_CLOCKS, allows_vacation=True, waiting_for__vacation_until__isnull=False)
        held.update(deadline=Value(now) + F("time_held"), time_held=None, revision=revision)
    push.everything_changed()


def _set(match: Match, left: timedelta | None) -> None:
    if left is None or _is_stopped(match):
        match.deadline, match.time_held = None, left
    else:
        match.deadline, match.time_held = timezone.now() + left, None


def _is_stopped(match: Match) -> bool:
    away = match.is_on_vacation(match.seat(match.to_act))
    return bool(match.paused or match.awaits_players or away or _paused_site())


@CompiledQuery
def _paused_site() -> QuerySet[SiteClock, Any]:
    return SiteClock.objects.filter(paused=True).values_list("pk")
