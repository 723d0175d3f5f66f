"""Which items of the outbox still matter, and when each is sent. The same rules serve every channel."""

import logging
from collections import defaultdict
from datetime import datetime, timedelta

from django.db.models import Prefetch, QuerySet, TextField, Value
from django.db.models.functions import Cast, Concat
from django.utils import timezone

from accounts.models import User
from games.live import presence
from games.models import Seat, Status

from . import deadlines, quiet_hours, texts
from .channel import Channel, Message
from .models import OutboxItem

logger = logging.getLogger(__name__)

Kind = OutboxItem.Kind

MAX_ITEMS_AT_ONCE = 2000
RECHECK_DELAY = timedelta(seconds=5)
PAGE_SILENCE = timedelta(seconds=13)
"""A page reports every 10 seconds. One that is later than this may be on a phone that has locked."""
TIMING_SETTINGS = ("time_zone", "browser_time_zone", "quiet_from", "quiet_until", "mail")


def sendable() -> QuerySet[OutboxItem]:
    """A paused match cannot be played, so its turn waits until it resumes."""
    return OutboxItem.objects.exclude(kind=Kind.TURN, match__paused=True)


def is_still_true(item: OutboxItem) -> bool:
    if item.kind == Kind.REMINDER:
        return item.notice is not None and timezone.now() < texts.unpack(item.notice.params)["until"]
    match = item.match
    if match is None:
        return True
    if item.is_about_a_turn:
        is_near = item.kind == Kind.TURN or deadlines.confirm_warning(match)
        return is_near and match.is_in_turn(item.user_id, item.turn_started_at)
    if item.kind == Kind.CHALLENGE:
        unanswered = any(seat.user_id == item.user_id and not seat.accepted for seat in match.seating)
        return unanswered and match.status == Status.OPEN
    if item.kind == Kind.LIVE_WANTED:
        return match.status == Status.OPEN and not match.seat_played_by(item.user_id)
    return item.kind not in (Kind.LIVE_STARTED, Kind.PAIRED) or match.status == Status.ACTIVE


def ready_for(channel: Channel) -> list[Message]:
    """The next messages to send. Items that are due and are in none of them are deleted or postponed."""
    now = timezone.now()
    queued = sendable().filter(receiver=channel.receiver)
    ready: list[Message] = []
    while not ready and queued.filter(due_at__lte=now).exists():
        messages = defaultdict(list)
        for item in sorted(_wanted(queued, channel), key=lambda item: item.pk):
            messages[channel.message_key(item)].append(item)
        ready = [items for items in messages.values() if _is_ready(items, channel, now)]
    return ready[: channel.max_messages_at_once]


def _wanted(queued: QuerySet[OutboxItem], channel: Channel) -> list[OutboxItem]:
    """Also those that are not due, which may share a message with one that is. The others are deleted."""
    seats = [
        Prefetch(f"{to}__seats", Seat.objects.select_related("user")) for to in ("match", "notice__match")
    ]
    rows = queued.select_related("match", "notice__about", "notice__match")
    rows = rows.prefetch_related(*seats).order_by("due_at", "pk")
    items = list(rows[: channel.max_messages_at_once if channel.is_for_programs else MAX_ITEMS_AT_ONCE])
    wanted = [item for item in items if _matters(item, channel)] if channel.is_open() else []
    if dropped := set(items) - set(wanted):
        OutboxItem.objects.filter(pk__in=[item.pk for item in dropped]).delete()
    return wanted


def _matters(item: OutboxItem, channel: Channel) -> bool:
    # A notice is deleted when its player has watched the event.
    is_read = item.notice_id is not None and (item.notice is None or item.notice.read)
    try:
        return is_still_true(item) and (channel.is_for_programs or not (item.seen or is_read))
    except (LookupError, ValueError, StopIteration):  # A damaged match must not hold up the others.
        logger.exception("Item %s of the outbox is dropped", item.pk)
        return False


def _is_ready(items: Message, channel: Channel, now: datetime) -> bool:
    """A message goes as soon as one of its items may. Otherwise those that are due are postponed."""
    times = {item: _send_at(item, channel, now) for item in items if item.due_at <= now}
    if any(time <= now for time in times.values()):
        return True
    for item, time in times.items():
        OutboxItem.objects.filter(pk=item.pk).update(due_at=time, held_under=timing_settings(channel.user))
    return False


def _send_at(item: OutboxItem, channel: Channel, now: datetime) -> datetime:
    if channel.is_for_programs or item.kind == Kind.TEST:
        return now
    # A player at the table will touch the page, which marks the item as seen, or will leave it.
    reported_at = item.match_id and presence.last_report(item.match_id, item.user_id)
    if reported_at and reported_at + PAGE_SILENCE > now:
        return min(reported_at + PAGE_SILENCE, now + RECHECK_DELAY)
    return quiet_hours.send_at(channel.user, max(now, channel.earliest(item)), item.match)


def timing_settings(user: User) -> str:
    values = (getattr(user, name) for name in TIMING_SETTINGS)
    return "".join(f"{'' if value is None else value} " for value in values)


def follow_changed_settings() -> None:
    """Worker job: have an item looked at again if the settings that hold it back have changed."""
    columns = (Cast(f"user__{name}", TextField()) for name in TIMING_SETTINGS)
    current = Concat(*(part for column in columns for part in (column, Value(" "))), output_field=TextField())
    now = timezone.now()
    outdated = OutboxItem.objects.filter(due_at__gt=now).exclude(held_under__in=[current, ""])
    if outdated.exists():
        outdated.update(due_at=now)
