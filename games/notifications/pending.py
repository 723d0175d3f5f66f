"""Sorting a player's unsent items: which are still true, and when each is worth a mail."""

import logging
from datetime import datetime, time, timedelta

from django.utils import timezone

from accounts.models import User

from . import deadlines, emails, outbox
from .models import MailItem

logger = logging.getLogger(__name__)

DIGEST_AT = time(8)
MOST_AT_ONCE = 5000


def items_of(user: User) -> list[MailItem]:
    items = MailItem.objects.filter(user=user).select_related("notice__about")
    items = items.prefetch_related("match__seats__user", "notice__match__seats__user")
    return list(items.order_by("id")[:MOST_AT_ONCE])


def still_true(item: MailItem) -> bool:
    """A damaged match is left out, so that it holds back none of its player's other mail."""
    try:
        return _holds(item)
    except (LookupError, ValueError, StopIteration):
        logger.exception("Mail item %s is dropped", item.pk)
        return False


def _holds(item: MailItem) -> bool:
    if notice := item.notice:
        if notice.kind == outbox.CHALLENGE and notice.match:
            seat = next((seat for seat in notice.match.seating if seat.user_id == item.user_id), None)
            if seat is None or seat.accepted:
                return False
        return not notice.read
    match = item.match
    if not match or not match.to_act or match.turn_started_at != item.turn_started_at:
        return False
    if match.seat(match.to_act).user_id != item.user_id:
        return False
    return item.kind == MailItem.Kind.TURN or deadlines.is_pressing(match)


def ready_at(item: MailItem, user: User) -> datetime:
    """A warning never waits for the digest, which could come after the deadline."""
    if item.kind == MailItem.Kind.WARNING:
        return item.created_at
    earliest = item.created_at + outbox.GRACE
    if user.mail != User.Mail.DAILY:
        return earliest
    local = timezone.localtime(earliest, emails.zone_of(user))
    day = local.date() + timedelta(days=local.time() > DIGEST_AT)
    return datetime.combine(day, DIGEST_AT, local.tzinfo)


def is_on_hold(item: MailItem) -> bool:
    """A paused match cannot be played, so its turn is told once it resumes."""
    return item.match is not None and item.match.paused
