"""The warning before time runs out.

It is worked out from each match's deadline as it stands, never planned ahead, so a vacation, a pause, extra
time or an outage needs to know nothing about it.
"""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.background import claims
from games.models import CLOCKS, Match

from .models import MailItem, WarnedDeadline

LONGEST_LEAD = timedelta(days=1)
SAME_DEADLINE = timedelta(hours=1)
"""Every restart moves deadlines a little. Only a greater move earns a second warning."""

LEADS = {clock: min(timing.per_turn / 3, LONGEST_LEAD) for clock, timing in CLOCKS.items() if timing.per_turn}


def is_pressing(match: Match) -> bool:
    lead = LEADS.get(match.clock)
    return bool(lead and match.deadline and match.deadline <= timezone.now() + lead)


def queue_warnings() -> None:
    claims.run_each(_unwarned().values_list("pk", flat=True), _warn)


def _unwarned() -> QuerySet[Match]:
    now = timezone.now()
    pressing = Q()
    for clock, lead in LEADS.items():
        pressing |= Q(clock=clock, deadline__lte=now + lead)
    warned = WarnedDeadline.objects.filter(
        match=OuterRef("pk"),
        turn_started_at=OuterRef("turn_started_at"),
        deadline__gte=OuterRef("moved_from"),
    )
    return (
        Match.objects.alias(moved_from=F("deadline") - SAME_DEADLINE)
        .filter(pressing, ~Exists(warned), deadline__range=(now, now + LONGEST_LEAD))
        .filter(waiting_for__email__gt="", waiting_for__mail__in=[User.Mail.PROMPT, User.Mail.DAILY])
    )


@transaction.atomic
def _warn(match_id: int) -> None:
    """Two workers may both queue it. A mail names each match once, however many items it has."""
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
