"""Alerting the players who asked for it that someone is waiting for a live opponent."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games import permissions
from games.models import Match, Seat, Status

from . import outbox, quiet_hours

INTERVAL = timedelta(hours=3)
FIRST_WAIT = timedelta(seconds=10)
"""A table that fills at once, or is closed again, uses up nobody's alert."""


def queue_alerts() -> None:
    now = timezone.now()
    live = Match.live_now()
    tables = live.filter(
        status=Status.OPEN,
        private=False,
        challenge=False,
        created_at__lte=now - FIRST_WAIT,
        expires_at__gt=now,
    ).exclude(seats__user__is_bot=True)
    if not tables.exists():
        return
    busy = Seat.objects.filter(match__in=live, left="", user__isnull=False)
    due = User.objects.filter(
        Q(live_alerted_at=None) | Q(live_alerted_at__lte=now - INTERVAL),
        live_alerts=True,
        uses_alerts=True,
        kind=User.Kind.PERSON,
    ).exclude(pk__in=busy.values("user"))
    for user in due.all():
        if not user.has_access or user.is_on_vacation or quiet_hours.send_at(user, now) > now:
            continue
        if table := permissions.joinable(user, tables).order_by("-pk").first():
            with transaction.atomic():
                # Of two workers, only one finds the player still due.
                if due.filter(pk=user.pk).update(live_alerted_at=now):
                    outbox.live_wanted(table, user)
