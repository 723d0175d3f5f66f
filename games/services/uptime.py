"""Extending deadlines by the time during which nobody could reach the site.

Web servers record a heartbeat every few seconds. A longer gap is an outage, and every running deadline is
extended by it. No deadline after the last heartbeat is enforced, so a worker times nobody out while the
servers are down. A negative gap means that the system's time was set back, and deadlines move back too.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.live import push, restores
from games.models import Match, SiteClock

BEAT_SECONDS = 2
OUTAGE = timedelta(seconds=3 * BEAT_SECONDS)
WORKER_SILENCE = timedelta(seconds=30)
"""After this long without its heartbeat, /healthz and the admin say that the worker has stopped."""


@transaction.atomic
def record_server_heartbeat(*, restarted: bool = False) -> None:
    """Also extends deadlines by an outage. After a restart even a short gap is known to be one."""
    site = SiteClock.load(lock=True)
    restores.adopt_generation(site)  # Another server may have begun one, as after a database's failover.
    now = timezone.now()
    gap = now - (site.served_at or now)
    if gap > (timedelta() if restarted else OUTAGE):
        _move_deadlines(Match.objects.filter(deadline__gt=site.served_at), gap)
    elif gap < -OUTAGE:
        # A turn that has only just begun got its deadline from the new time.
        running = Match.objects.filter(deadline__isnull=False)
        _move_deadlines(running.exclude(turn_started_at__range=(now - OUTAGE, now)), gap)
    site.served_at = now
    site.save(update_fields=["served_at"])


def _move_deadlines(matches: QuerySet[Match], gap: timedelta) -> None:
    matches.update(deadline=F("deadline") + gap, revision=F("revision") + 1)
    push.everything_changed()


def has_uncredited_outage() -> bool:
    """Whether there is a gap that deadlines have yet to be moved by."""
    now = timezone.now()
    return SiteClock.objects.filter(Q(served_at__lt=now - OUTAGE) | Q(served_at__gt=now + OUTAGE)).exists()


def accounted_until() -> datetime:
    """Deadlines have been extended for every outage up to this moment."""
    now = timezone.now()
    return min(now, SiteClock.load().served_at or now)


def record_worker_heartbeat() -> None:
    SiteClock.objects.filter(pk=SiteClock.load().pk).update(worked_at=timezone.now())


def worker_is_running() -> bool:
    return SiteClock.objects.filter(worked_at__gt=timezone.now() - WORKER_SILENCE).exists()
