"""Telling staff of the reports that wait for them. One unread notice stands for any number of reports."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games.live import push
from games.notifications import inbox, outbox
from games.notifications.models import Notice

from . import rights
from .models import Report

MAX_COUNTED = 99
TELL_AGAIN_AFTER = timedelta(hours=1)
"""A new report is sent again to someone who has left their notice unread for this long."""


def of(moderator: User) -> QuerySet[Report]:
    if not rights.may_moderate(moderator):
        return Report.objects.none()
    return rights.readable_reports(moderator).filter(status=Report.Status.OPEN)


def count(moderator: User) -> int:
    """At most one more than `MAX_COUNTED`."""
    return of(moderator)[: MAX_COUNTED + 1].count()


def report_filed(report: Report) -> None:
    for moderator in _readers(report):
        _unread().filter(user=moderator, created_at__lte=timezone.now() - TELL_AGAIN_AFTER).delete()
        outbox.reports_are_waiting(moderator)


def report_closed(report: Report) -> None:
    """A notice with no report left behind it goes. That stops its mail, and lets the next report be sent."""
    readers = _readers(report)
    _unread().filter(user__in=[each for each in readers if not of(each).exists()]).delete()
    push.signal_users([each.pk for each in readers], "notices")


def mark_seen(moderator: User) -> None:
    inbox.mark_read(moderator, _unread().filter(user=moderator).values_list("pk", flat=True))


def _readers(report: Report) -> list[User]:
    return [each for each in rights.staff() if rights.readable_reports(each).filter(pk=report.pk).exists()]


def _unread() -> QuerySet[Notice]:
    return Notice.objects.filter(kind=outbox.Kind.REPORTS, read=False)
