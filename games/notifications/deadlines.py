"""Warning a player before their time runs out on a slow clock.

Warnings are computed from each match's current deadline, never scheduled ahead, so the code for vacations,
pauses, extra time and outages does not have to reschedule them.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from accounts.models import User
from games.background import claims
from games.models import CLOCKS, SLOW_CLOCKS, Match, Seat

from . import outbox
from .models import WarnedDeadline

MAX_LEAD_TIME = timedelta(days=1)
DEADLINE_TOLERANCE = timedelta(hours=1)
"""Every restart moves deadlines a little. Only a deadline that moves by more is warned of again."""


def is_near_deadline(match: Match) -> bool:
    if not match.timing.is_slow or not match.deadline:
        return False
    return _is_near(match.deadline, match.clock, match.seat(match.to_act).bank)


def confirm_warning(match: Match) -> bool:
    """Whether a queued warning still holds. A stopped clock's warning is forgotten, to be queued again."""
    if match.time_held is not None:
        WarnedDeadline.objects.filter(match=match).delete()
    return is_near_deadline(match)


def _is_near(deadline: datetime, clock: str, bank: timedelta | None) -> bool:
    """In the last third of the time that the turn began with, and at most a day ahead."""
    allowed = CLOCKS[clock].per_turn or bank or timedelta()
    return deadline <= timezone.now() + min(allowed / 3, MAX_LEAD_TIME)


def queue_warnings() -> None:
    bank = Seat.objects.filter(match=OuterRef("pk"), colour=OuterRef("to_act")).values("bank")
    rows = _unwarned().annotate(bank=Subquery(bank)).values_list("pk", "deadline", "clock", "bank")
    near = [pk for pk, deadline, clock, left in rows if deadline and _is_near(deadline, clock, left)]
    claims.run_each(near, _warn)


def _unwarned() -> QuerySet[Match]:
    now = timezone.now()
    warned = WarnedDeadline.objects.filter(
        match=OuterRef("pk"),
        turn_started_at=OuterRef("turn_started_at"),
        deadline__gte=OuterRef("earliest_same_deadline"),
    )
    wants_mail = Q(waiting_for__email__gt="") & ~Q(waiting_for__mail=User.Mail.OFF)
    return (
        Match.objects.alias(earliest_same_deadline=F("deadline") - DEADLINE_TOLERANCE)
        .filter(~Exists(warned), clock__in=SLOW_CLOCKS, deadline__range=(now, now + MAX_LEAD_TIME))
        .filter(wants_mail | Q(waiting_for__uses_alerts=True))
    )


@transaction.atomic
def _warn(match_id: int) -> None:
    for match in _unwarned().filter(pk=match_id).select_related("waiting_for"):
        if match.waiting_for and is_near_deadline(match):
            turn = {"turn_started_at": match.turn_started_at, "deadline": match.deadline}
            WarnedDeadline.objects.update_or_create(match=match, defaults=turn)
            outbox.deadline_is_near(match, match.waiting_for)
