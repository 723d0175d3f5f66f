"""Deleting old notices, unsent items, unused receivers, mail files and failure records."""

from datetime import timedelta
from typing import Any

from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import MailFailure

from .mail import folder as mail_folder
from .models import WEBHOOK_FORMATS, Notice, OutboxItem, Receiver, WarnedDeadline

NOTICE_LIFETIME = LOGGED_OUT_DEVICE_LIFETIME = timedelta(days=180)
UNSENT_LIFETIME = timedelta(days=7)
MAIL_FILE_LIFETIME = FAILURE_LIFETIME = timedelta(days=30)
ROWS_PER_DELETE = 500


def clear_old_notices() -> None:
    now = timezone.now()
    _delete(Notice.objects.filter(created_at__lt=now - NOTICE_LIFETIME))
    _delete(OutboxItem.objects.filter(created_at__lt=now - UNSENT_LIFETIME).exclude(match__paused=True))
    _delete(WarnedDeadline.objects.filter(deadline__lt=now - UNSENT_LIFETIME))
    _delete(Receiver.objects.filter(format__in=WEBHOOK_FORMATS, created_at__lte=F("user__password_reset_at")))
    logged_out = Receiver.objects.filter(format=Receiver.Format.PUSH, session=None)
    unused_since = now - LOGGED_OUT_DEVICE_LIFETIME
    _delete(logged_out.filter(created_at__lt=unused_since).exclude(tried_at__gt=unused_since))
    _delete(MailFailure.objects.filter(last_at__lt=now - FAILURE_LIFETIME))
    mail_folder.clear(before=now - MAIL_FILE_LIFETIME)


def _delete(rows: QuerySet[Any]) -> None:
    """In small transactions, because on SQLite each one blocks every move."""
    while ids := list(rows.values_list("pk", flat=True)[:ROWS_PER_DELETE]):
        rows.filter(pk__in=ids).delete()
