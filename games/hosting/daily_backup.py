"""Making the day's backup, and telling staff when that fails."""

import logging
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from config.backups import automatic
from config.backups.errors import BackupError
from config.database import release_connection
from games.live import push
from games.moderation import rights
from games.notifications import outbox
from games.notifications.models import Notice

logger = logging.getLogger(__name__)

RETRY_AFTER = timedelta(minutes=15)
TELL_AGAIN_AFTER = timedelta(days=7)
FAILURE_KEY = "backup-failure"


class Failure(NamedTuple):
    at: datetime
    error: BackupError | OSError


def failure() -> Failure | None:
    """Of the last try. It is in the cache, as a full disk or a damaged database is a likely cause."""
    return cache.get(FAILURE_KEY)


def _has_something_to_keep() -> bool:
    return User.objects.exclude(kind=User.Kind.GUEST).exists()


def make_if_due() -> None:
    failed = failure()
    is_too_soon = failed and timedelta() <= timezone.now() - failed.at < RETRY_AFTER
    if not settings.DAILY_BACKUPS or is_too_soon or not _has_something_to_keep():
        return
    try:
        if not failed and not automatic.is_daily_due():
            return
        release_connection()
        automatic.make_daily()
    except (BackupError, OSError) as error:
        logger.error("The daily backup was not made. %s", error)
        cache.set(FAILURE_KEY, Failure(timezone.now(), error), None)
        _tell_staff()
    else:
        cache.delete(FAILURE_KEY)
        _withdraw_notices()


def _tell_staff() -> None:
    for moderator in rights.staff():
        if not _notices(moderator).filter(created_at__gt=timezone.now() - TELL_AGAIN_AFTER).exists():
            outbox.alert(moderator, outbox.Kind.BACKUP_FAILED)


def _withdraw_notices() -> None:
    """That also stops their mail, and lets the next failure be told at once."""
    for moderator in rights.staff():
        if _notices(moderator).delete()[0]:
            push.signal_users([moderator.pk], "notices")


def _notices(moderator: User) -> QuerySet[Notice]:
    return Notice.objects.filter(user=moderator, kind=outbox.Kind.BACKUP_FAILED)
