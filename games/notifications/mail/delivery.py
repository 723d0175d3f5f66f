"""The job that sends mail: one message for all that a player has queued."""

import logging
from collections.abc import Collection, Iterable, Iterator
from concurrent.futures import Future
from datetime import datetime, timedelta
from typing import NamedTuple

from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import Min
from django.utils import timezone

from accounts import mail_failures
from accounts.models import User
from games.background.claims import RowClaim
from games.notifications import sending
from games.notifications.models import Mailbox, MailItem

from . import emails, pending

logger = logging.getLogger(__name__)

SENDER_THREADS = 4
MAX_USERS_PER_RUN = 200
CLAIM_SECONDS = 300
RETRY_SECONDS = [60 * minutes for minutes in (1, 2, 4, 8, 16, 32, 60)]
SECONDS_BETWEEN_MAILS = 600
PAUSED_MATCH_DELAY = timedelta(minutes=10)


class PendingMail(NamedTuple):
    user_id: int
    item_ids: list[int]
    message: EmailMessage
    claim: RowClaim

    def send(self) -> int:
        return self.message.send()

    @transaction.atomic
    def store_outcome(self, sent: Future[int]) -> None:
        error = sent.exception()
        failure = mail_failures.describe(error) if error else None
        if failure:
            logger.warning("Mail for user %s failed: %s", self.user_id, failure.detail)
            self.claim.back_off()
        else:
            MailItem.objects.filter(pk__in=self.item_ids).delete()
            self.claim.release(SECONDS_BETWEEN_MAILS)
        mail_failures.record(self.user_id, self.message.to[0], failure)


def send_due() -> None:
    sending.send_all(_claim_due, SENDER_THREADS)


def _claim_due(under_way: Collection[PendingMail]) -> Iterator[PendingMail]:
    return filter(None, map(_claim_and_compose, _due_users()))


def _due_users() -> list[int]:
    now = timezone.now()
    due = MailItem.objects.filter(due_at__lte=now).exclude(user__mailbox__claimed_until__gt=now)
    longest_first = due.values("user").annotate(since=Min("due_at")).order_by("since")
    return [row["user"] for row in longest_first[:MAX_USERS_PER_RUN]]


def _claim_and_compose(user_id: int) -> PendingMail | None:
    Mailbox.objects.get_or_create(user_id=user_id, defaults={"claimed_until": timezone.now()})
    claim = RowClaim(Mailbox.objects.filter(pk=user_id), CLAIM_SECONDS, RETRY_SECONDS)
    if claim.take():
        with claim.attempt(f"Mail for user {user_id} cannot be written"):
            if mail := _compose(User.objects.get(pk=user_id), claim):
                return mail
            claim.release(failures=claim.failures)
    return None


def _compose(user: User, claim: RowClaim) -> PendingMail | None:
    """Delete outdated items. If any item is ready, mail all that can be sent; otherwise postpone them."""
    now = timezone.now()
    items = pending.items_of(user)
    wants_mail = user.is_active and user.kind == User.Kind.PERSON and user.mail != User.Mail.OFF
    address = user.verified_email if wants_mail else ""
    relevant = [item for item in items if address and pending.is_relevant(item)]
    MailItem.objects.filter(pk__in={item.pk for item in items} - {item.pk for item in relevant}).delete()
    _postpone((item, now + PAUSED_MATCH_DELAY) for item in relevant if pending.is_on_hold(item))
    sendable = [item for item in relevant if not pending.is_on_hold(item)]
    times = [(item, pending.ready_at(item, user, now)) for item in sendable]
    if any(time <= now for _item, time in times):
        message = emails.compose(user, address, sendable)
        return PendingMail(user.pk, [item.pk for item in sendable], message, claim)
    _postpone(times)
    return None


def _postpone(times: Iterable[tuple[MailItem, datetime]]) -> None:
    for item, time in times:
        if item.due_at != time:
            MailItem.objects.filter(pk=item.pk).update(due_at=time)
