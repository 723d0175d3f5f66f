"""A player's queued mail items: which are still relevant, and when each should be sent."""

import logging
from datetime import datetime, time, timedelta

from django.utils import timezone

from accounts.models import User
from games.notifications import deadlines, outbox, quiet_hours
from games.notifications.models import MailItem

logger = logging.getLogger(__name__)

DIGEST_LOCAL_TIME = time(8)
MAX_ITEMS_PER_MAIL = 5000


def items_of(user: User) -> list[MailItem]:
    items = MailItem.objects.filter(user=user).select_related("notice__about")
    items = items.prefetch_related(
        "match__seats__user", "notice__match__seats__user", "notice__match__rating_entries"
    )
    return list(items.order_by("id")[:MAX_ITEMS_PER_MAIL])


def is_relevant(item: MailItem) -> bool:
    """False for an item about a damaged match, so that it does not block the player's other mail."""
    try:
        return _check_relevance(item)
    except (LookupError, ValueError, StopIteration):
        logger.exception("Mail item %s is dropped", item.pk)
        return False


def _check_relevance(item: MailItem) -> bool:
    if notice := item.notice:
        if notice.kind == outbox.CHALLENGE and notice.match:
            seat = next((seat for seat in notice.match.seating if seat.user_id == item.user_id), None)
            if seat is None or seat.accepted:
                return False
        return not notice.read
    match = item.match
    if not match or not match.is_in_turn(item.user_id, item.turn_started_at):
        return False
    return item.kind == MailItem.Kind.TURN or deadlines.confirm_warning(match)


def ready_at(item: MailItem, user: User, now: datetime) -> datetime:
    return quiet_hours.send_at(user, max(_due_at(item, user), now), item.match)


def _due_at(item: MailItem, user: User) -> datetime:
    """A warning never waits for the digest, which could come after the deadline."""
    if item.kind == MailItem.Kind.WARNING:
        return item.created_at
    earliest = item.created_at + outbox.MAIL_DELAY
    if user.mail != User.Mail.DAILY:
        return earliest
    local = timezone.localtime(earliest, quiet_hours.zone_of(user))
    day = local.date() + timedelta(days=local.time() > DIGEST_LOCAL_TIME)
    return datetime.combine(day, DIGEST_LOCAL_TIME, local.tzinfo)


def is_on_hold(item: MailItem) -> bool:
    """A paused match cannot be played, so mail about its turn waits until it resumes."""
    return item.match is not None and item.match.paused
