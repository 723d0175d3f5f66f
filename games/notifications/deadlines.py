"""The mail that warns a player before their time runs out.

Warnings are computed from each match's current deadline, never scheduled ahead, so the code for vacations,
pauses, extra time and outages does not have to reschedule them.
"""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.background import claims
from games.models import CLOCKS, Match

from .models import MailItem, WarnedDeadline

MAX_LEAD_TIME = timedelta(days=1)
DEADLINE_TOLERANCE = timedelta(hours=1)
"""Every restart moves deadlines a little. Only a deadline that moves by more is warned of again."""

LEAD_TIMES = {
    clock: min(timing.per_turn / 3, MAX_LEAD_TIME) for clock, timing in CLOCKS.items() if timing.per_turn
}


def is_near_deadline(match: Match) -> bool:
    lead = LEAD_TIMES.get(match.clock)
    return bool(lead and match.deadline and match.deadline <= timezone.now() + lead)


def queue_warnings() -> None:
    claims.run_each(_unwarned().values_list("pk", flat=True), _warn)


def _unwarned() -> QuerySet[Match]:
    now = timezone.now()
    near_deadline = Q()
    for clock, lead in LEAD_TIMES.items():
        near_deadline |= Q(clock=clock, deadline__lte=now + lead)
    warned = WarnedDeadline.objects.filter(
        match=OuterRef("pk"),
        turn_started_at=OuterRef("turn_started_at"),
        deadline__gte=OuterRef("earliest_same_deadline"),
    )
    return (
        Match.objects.alias(earliest_same_deadline=F("deadline") - DEADLINE_TOLERANCE)
        .filter(near_deadline, ~Exists(warned), deadline__range=(now, now + MAX_LEAD_TIME))
        .filter(waiting_for__email__gt="", waiting_for__mail__in=[User.Mail.PROMPT, User.Mail.DAILY])
    )


@transaction.atomic
def _warn(match_id: int) -> None:
    """Safe if two workers both queue it: a mail names each match once, however many items it has."""
    found = _unwarned().filter(pk=match_id).values_list("waiting_for", "turn_started_at", "deadline")
    for user_id, turn, deadline in found:
        WarnedDeadline.objects.update_or_create(
            match_id=match_id, defaults={"turn_started_at": turn, "deadline": deadline}
        )
        MailItem.objects.create(
            user_id=user_id,
            kind=MailItem.Kind.WARNING,
            match_id=match_id,
            turn_started_at=turn,
            due_at=timezone.now(),
        )
