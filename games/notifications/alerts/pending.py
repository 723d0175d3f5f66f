"""Queued alerts: who gets each, and when."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Prefetch, QuerySet
from django.utils import timezone

from accounts.models import User
from games.live import presence
from games.models import Match, Seat, Status
from games.notifications import deadlines, quiet_hours
from games.notifications.models import Alert, Notice, Receiver

from .channels import Channel

logger = logging.getLogger(__name__)

MAX_COPIED_AT_ONCE = 200
RECHECK_DELAY = timedelta(seconds=10)
PAGE_DELAY = timedelta(seconds=3)
"""Time for a page that is opening, or is open, to report that its player is looking."""

Kind = Alert.Kind


def copy_for_receivers() -> None:
    """Replace each new alert with a copy for each of its player's receivers."""
    new = Alert.objects.filter(receiver=None).order_by("pk")
    while new.exists():
        with transaction.atomic():
            alerts = list(new.select_for_update()[:MAX_COPIED_AT_ONCE])
            receivers = Receiver.objects.filter(user__in={alert.user_id for alert in alerts}, enabled=True)
            owners = list(receivers.values_list("pk", "user_id"))
            fields = ("user_id", "kind", "match_id", "turn_started_at", "created_at", "due_at")
            Alert.objects.bulk_create(
                Alert(receiver_id=receiver_id, **{name: getattr(alert, name) for name in fields})
                for alert in alerts
                for receiver_id, user_id in owners
                if user_id == alert.user_id
            )
            Alert.objects.filter(pk__in=[alert.pk for alert in alerts]).delete()


def ready_for(channel: Channel) -> list[Alert]:
    """The next alerts to send. Those before them are deleted or postponed."""
    ready: list[Alert] = []
    now = timezone.now()
    while not ready and (due := list(_due(channel.receiver, now)[: channel.max_at_once])):
        for alert in due:
            try:
                when = _send_at(alert, channel, now)
            except (LookupError, ValueError, StopIteration):  # A damaged match must not hold up the others.
                logger.exception("Alert %s is dropped", alert.pk)
                when = None
            if when is None:
                alert.delete()
            elif when > now:
                Alert.objects.filter(pk=alert.pk).update(due_at=when)
            else:
                ready.append(alert)
    return ready


def _due(receiver: Receiver, now: datetime) -> QuerySet[Alert]:
    queued = Alert.objects.filter(receiver=receiver)
    newer = queued.filter(match=OuterRef("match"), pk__gt=OuterRef("pk"))
    due = queued.filter(due_at__lte=now).annotate(is_replaced=Exists(newer)).order_by("due_at", "pk")
    seats = Prefetch("match__seats", Seat.objects.select_related("user"))
    return due.select_related("match").prefetch_related(seats)


def _send_at(alert: Alert, channel: Channel, now: datetime) -> datetime | None:
    """None if it should never be sent."""
    match, user = alert.match, channel.user
    if not user.has_access or (match and not _is_still_true(alert, match)):
        return None
    if match is None:  # A test.
        return now
    if match.paused and alert.kind == Kind.TURN:
        return now + RECHECK_DELAY
    if channel.is_for_programs:
        return now
    if not _is_news(alert, match, user):
        return None
    if look := presence.last_look(match.pk, user.pk):
        if look.is_ongoing:  # They may have walked away from the page, which it reports later.
            return now + (RECHECK_DELAY if look.at >= alert.created_at else PAGE_DELAY)
        if look.at >= alert.created_at:
            return None
    return quiet_hours.send_at(user, max(now, alert.created_at + PAGE_DELAY), match)


def _is_still_true(alert: Alert, match: Match) -> bool:
    if alert.kind in (Kind.TURN, Kind.WARNING):
        is_near = alert.kind == Kind.TURN or deadlines.confirm_warning(match)
        return is_near and match.is_in_turn(alert.user_id, alert.turn_started_at)
    if alert.kind == Kind.CHALLENGE:
        unanswered = any(seat.user_id == alert.user_id and not seat.accepted for seat in match.seating)
        return unanswered and match.status == Status.OPEN
    return alert.kind not in (Kind.LIVE_STARTED, Kind.PAIRED) or match.status == Status.ACTIVE


def _is_news(alert: Alert, match: Match, user: User) -> bool:
    """Whether a person wants it. They get no notice of what they did, and have read those that they saw."""
    if alert.is_replaced:  # type: ignore[attr-defined]
        return False
    if alert.kind in (Kind.TURN, Kind.WARNING):
        return match.has_several_people or alert.kind == Kind.WARNING
    if alert.kind == Kind.LIVE_STARTED:  # A hidden tab opens the match by itself, which reads the notice.
        return True
    kinds = [alert.kind, "match_moderated"]
    return Notice.objects.filter(user=user, match=match, kind__in=kinds, read=False).exists()
