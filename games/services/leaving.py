"""Leaving a running match: by resigning, on time, by removal, or all together."""

from contextlib import suppress

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from config.refusals import Conflict
from games.background import claims
from games.models import CasualReason, EndReason, LeaveReason, Match, Seat, Status
from games.models.ending import LEAVE, is_early, people_playing
from games.models.kinds import Leaving
from games.notifications import outbox
from games.rules.interface import RulesError

from . import clocks, finish, log, uptime
from .locking import locked, playing_seat, publish


def leave(match: Match, seat: Seat, reason: LeaveReason, *, by_token: bool = False) -> None:
    """Take a seat out of a locked, running match. Its kind says when that cancels it."""
    if match.traits.leaving is Leaving.ALWAYS_CANCELS:
        finish.cancel(match, EndReason.GIVEN_UP)
        return
    seat.left = reason
    seat.save(update_fields=["left"])
    if is_early(match) and match.traits.leaving is Leaving.ALWAYS_LOSES:
        match.rated, match.casual_reason = False, match.casual_reason or CasualReason.FORFEIT
    elif is_early(match):
        finish.cancel(
            match, EndReason.EARLY_TIMEOUT if reason == LeaveReason.TIMEOUT else EndReason.EARLY_LEAVE
        )
        return
    lapse_cancel_offers(match)
    log.advance(match, f"{LEAVE} {seat.colour}", seat.colour, by_token=by_token)
    if match.status == Status.ACTIVE and not people_playing(match):
        finish.cancel(match, EndReason.ABANDONED)


def resign(match_id: int, user: User, *, by_token: bool = False) -> Match:
    with locked(match_id) as match:
        leave(match, playing_seat(match, user), LeaveReason.RESIGNED, by_token=by_token)
        return match


def leave_all(user: User, reason: LeaveReason, among: Q | None = None, *, by_token: bool = False) -> None:
    """Take a user out of their running matches, or only of the seats `among`.

    One with a damaged log stays, for a moderator.
    """
    seats = Seat.objects.filter(among or Q(), user=user, left="", match__status=Status.ACTIVE)
    for match_id in sorted(seats.values_list("match_id", flat=True)):
        with suppress(RulesError), locked(match_id) as match:
            seat = match.seat_of(user)
            if match.status == Status.ACTIVE and seat and not seat.left:
                leave(match, seat, reason, by_token=by_token)


def time_out(match_id: int) -> bool:
    """Remove the seat to act if its deadline has passed. The lock decides a race with its action."""
    with locked(match_id) as match:
        if match.deadline is None or match.deadline > uptime.accounted_until():
            return False
        if not match.has_known_rules:  # Nobody can move until the site is upgraded.
            clocks.restart_turn(match)
            publish(match)
            return False
        # In a live match, those who never came go too, so that they are waited for only once.
        late = [match.seat(match.to_act)]
        for seat in time_out_with_absent(match, late, absent_too=match.timing.is_live):
            if seat.user and not match.is_over:
                outbox.timed_out(match, seat.user)
        return True


def time_out_with_absent(match: Match, late: list[Seat], *, absent_too: bool) -> list[Seat]:
    """Take these seats out of a locked match, and return all that went.

    If nobody who came would be left, it is cancelled, or the last of the absent players would win.
    """
    others = [seat for seat in match.seating if not seat.left and seat not in late]
    absent = [seat for seat in others if seat.is_awaited and not match.is_on_vacation(seat)]
    leavers = [*absent, *late] if absent_too else late
    if others and absent == others:
        for seat in leavers:
            seat.left = LeaveReason.TIMEOUT
        Seat.objects.bulk_update(match.seating, ["left"])
        finish.cancel(match, EndReason.NO_SHOW)
    for seat in leavers:
        if not match.is_over:
            leave(match, seat, LeaveReason.TIMEOUT)
    return leavers


def time_out_overdue() -> None:
    overdue = Match.objects.filter(deadline__lte=timezone.now()).order_by("deadline")
    claims.run_each(overdue.values_list("pk", flat=True), time_out)


def offer_cancel(match_id: int, user: User, *, wants_cancel: bool = True) -> Match:
    """Make or withdraw an offer to cancel. The match is cancelled once all its people have offered."""
    with locked(match_id) as match:
        seat = playing_seat(match, user)
        if not match.traits.may_agree_to_cancel:
            raise Conflict("no_cancelling", _("This match cannot be cancelled."))
        seat.wants_cancel = wants_cancel
        seat.save(update_fields=["wants_cancel"])
        if all(other.wants_cancel for other in people_playing(match)):
            finish.cancel(match, EndReason.AGREED)
        else:
            publish(match)
        return match


def lapse_cancel_offers(match: Match) -> None:
    """Playing on declines an offer, so that nobody can wait to accept it until they are losing."""
    for seat in match.seating:
        if seat.wants_cancel:
            seat.wants_cancel = False
            seat.save(update_fields=["wants_cancel"])
