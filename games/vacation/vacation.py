"""Vacation stops a player's slow clocks, for a limited time each year."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from config.refusals import Conflict, Invalid
from games.background import claims
from games.live import push
from games.models import Seat, Status, Vacation
from games.notifications import outbox
from games.services import clocks
from games.services.locking import locked, publish

ALLOWANCE = timedelta(days=30)
YEAR = timedelta(days=365)
MIN_LENGTH = timedelta(hours=1)


def remaining(user: User) -> timedelta:
    """The allowance, less what was taken in the past 365 days."""
    now = timezone.now()
    recent = user.vacations.filter(ends_at__gt=now - YEAR)
    taken = sum((min(v.ends_at, now) - max(v.started_at, now - YEAR) for v in recent), timedelta())
    return max(ALLOWANCE - taken, timedelta())


@transaction.atomic
def start(user: User, days: int | None = None) -> Vacation:
    """Begin a vacation of `days`, or less if the allowance runs out first. None takes all that remains."""
    if days is not None and not 1 <= days <= ALLOWANCE.days:
        raise Invalid("vacation_length", _("A vacation lasts from 1 to 30 days."))
    _end_if_overdue(user.pk)
    if User.objects.locked(user.pk).vacation_until:
        raise Conflict("on_vacation", _("You are already on vacation."))
    length = min(remaining(user), timedelta(days=days) if days else ALLOWANCE)
    if length < MIN_LENGTH:
        raise Conflict("no_vacation_left", _("You have used all 30 days of vacation in the past year."))
    now = timezone.now()
    vacation = Vacation.objects.create(user=user, started_at=now, ends_at=now + length)
    user.vacation_until = vacation.ends_at
    _save_and_update_clocks(user)
    return vacation


@transaction.atomic
def end(user: User) -> None:
    """End the vacation. Days not yet taken return to the allowance."""
    User.objects.locked(user.pk)
    for vacation in user.vacations.filter(over=False):
        vacation.ends_at = min(vacation.ends_at, max(timezone.now(), vacation.started_at))
        vacation.over = True
        vacation.save()
        user.vacation_until = None
        _save_and_update_clocks(user)


def end_overdue() -> None:
    due = Vacation.objects.filter(over=False, ends_at__lte=timezone.now())
    claims.run_each(due.values_list("user_id", flat=True), _end_if_overdue)


@transaction.atomic
def _end_if_overdue(user_id: int) -> None:
    user = User.objects.locked(user_id)
    if user.vacation_until and user.vacation_until <= timezone.now():
        user.vacations.filter(over=False).update(ran_out=True)
        end(user)
        outbox.tell(user, "vacation_over")


def _save_and_update_clocks(user: User) -> None:
    user.save(update_fields=["vacation_until"])
    push.signal_users([user.pk], "matches")
    # Open tables too: one that started before this commits would set its clock by the old vacation.
    seats = Seat.objects.filter(user=user, left="", match__status__in=[Status.OPEN, Status.ACTIVE])
    for match_id in sorted(seats.values_list("match_id", flat=True)):
        with locked(match_id) as match:
            if match.status == Status.ACTIVE and match.timing.is_slow:
                clocks.settle(match)
                publish(match)
