"""Giving back the time during which nobody could reach the site.

Web servers beat every few seconds. A longer gap between beats was an outage, and every running deadline
moves on by it. No deadline later than the last beat is enforced, so a worker that outlives the servers
times nobody out.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games import push
from games.models import Match, SiteClock

BEAT_SECONDS = 2
OUTAGE = timedelta(seconds=3 * BEAT_SECONDS)


@transaction.atomic
def beat(*, restarted: bool = False) -> None:
    """Record that the site is up. After a restart even a short gap is known to be an outage."""
    site = SiteClock.load(lock=True)
    now = timezone.now()
    if site.served_at and now - site.served_at > (timedelta() if restarted else OUTAGE):
        spared = Match.objects.filter(deadline__gt=site.served_at)
        spared.update(deadline=F("deadline") + (now - site.served_at), revision=F("revision") + 1)
        push.everything_changed()
    site.served_at = now
    site.save(update_fields=["served_at"])


def is_owing() -> bool:
    """Whether the site has just come back, and the outage is still to be given back."""
    return SiteClock.objects.filter(served_at__lt=timezone.now() - OUTAGE).exists()


def accounted_until() -> datetime:
    """Up to this moment, every outage has been given back."""
    now = timezone.now()
    return min(now, SiteClock.load().served_at or now)


def worker_beat() -> None:
    SiteClock.objects.filter(pk=SiteClock.load().pk).update(worked_at=timezone.now())
