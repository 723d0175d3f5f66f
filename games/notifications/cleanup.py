"""Forgetting what is too old to matter."""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import MailFailure

from . import mail_folder
from .models import Mailbox, MailItem, Notice, WarnedDeadline

NOTICES_KEPT = timedelta(days=180)
MAIL_TRIED_FOR = timedelta(days=7)
FILES_KEPT = FAILURES_KEPT = timedelta(days=30)
AT_A_TIME = 500


def clear_old_notices() -> None:
    now = timezone.now()
    _delete(Notice.objects.filter(created_at__lt=now - NOTICES_KEPT))
    _delete(MailItem.objects.filter(created_at__lt=now - MAIL_TRIED_FOR).exclude(match__paused=True))
    _delete(WarnedDeadline.objects.filter(deadline__lt=now - MAIL_TRIED_FOR))
    _delete(Mailbox.objects.filter(claimed_until__lt=now - MAIL_TRIED_FOR))
    _delete(MailFailure.objects.filter(last_at__lt=now - FAILURES_KEPT))
    mail_folder.clear(before=now - FILES_KEPT)


def _delete(rows: QuerySet[Any]) -> None:
    """In small transactions, as on SQLite every move waits for each of them."""
    while ids := list(rows.values_list("pk", flat=True)[:AT_A_TIME]):
        rows.filter(pk__in=ids).delete()
