"""Sending mail: the worker's job.

A mailbox is claimed for a while, by one UPDATE that only one worker can win. The mail is sent with no
transaction open, and only then are its items deleted. A worker killed on the way loses nothing: the claim
lapses and the mail is sent again, at worst for the second time.
"""

import logging
from collections.abc import Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, as_completed, wait
from datetime import datetime, timedelta
from typing import NamedTuple

from django.core.mail import EmailMessage
from django.db import OperationalError, transaction
from django.db.models import Min
from django.utils import timezone

from accounts import mail_failures
from accounts.models import User

from . import letters, pending
from .models import Mailbox, MailItem

logger = logging.getLogger(__name__)

SENDERS = 4
ROUND = 200
CLAIM = timedelta(minutes=5)
GAP = timedelta(minutes=10)
FIRST_RETRY = timedelta(minutes=1)
LONGEST_RETRY = timedelta(hours=1)
LOOK_AGAIN = timedelta(minutes=10)


class Parcel(NamedTuple):
    user_id: int
    item_ids: list[int]
    message: EmailMessage


def send_due() -> None:
    """Several at a time, so that an address the server is slow about holds up no other."""
    sending: dict[Future[int], Parcel] = {}
    with ThreadPoolExecutor(SENDERS, thread_name_prefix="mail") as senders:
        for user_id in _due_users():
            if len(sending) == SENDERS:
                for sent in wait(sending, return_when=FIRST_COMPLETED).done:
                    _record(sending.pop(sent), sent.exception())
            if parcel := _claim_and_pack(user_id):
                sending[senders.submit(parcel.message.send)] = parcel
        for sent in as_completed(sending):
            _record(sending[sent], sent.exception())


def _due_users() -> list[int]:
    now = timezone.now()
    due = MailItem.objects.filter(due_at__lte=now).exclude(user__mailbox__closed_until__gt=now)
    longest_first = due.values("user").annotate(since=Min("due_at")).order_by("since")
    return [row["user"] for row in longest_first[:ROUND]]


def _claim_and_pack(user_id: int) -> Parcel | None:
    try:
        if not _claim(user_id):
            return None
        parcel = _pack(User.objects.get(pk=user_id))
    except OperationalError:
        raise  # The database is at fault, not this player's rows.
    except Exception:
        logger.exception("Mail for user %s cannot be written", user_id)
        _back_off(user_id)
        return None
    if parcel is None:
        Mailbox.objects.filter(pk=user_id).update(closed_until=timezone.now())
    return parcel


def _claim(user_id: int) -> bool:
    now = timezone.now()
    Mailbox.objects.get_or_create(user_id=user_id, defaults={"closed_until": now})
    return bool(Mailbox.objects.filter(pk=user_id, closed_until__lte=now).update(closed_until=now + CLAIM))


def _pack(user: User) -> Parcel | None:
    """Drop what is stale and put off what can wait. When one item is ready, the rest go along with it."""
    now = timezone.now()
    items = pending.items_of(user)
    wanted = user.is_active and user.kind == User.Kind.PERSON and user.mail != User.Mail.OFF
    address = user.verified_email if wanted else ""
    true = [item for item in items if address and pending.still_true(item)]
    MailItem.objects.filter(pk__in={item.pk for item in items} - {item.pk for item in true}).delete()
    _put_off((item, now + LOOK_AGAIN) for item in true if pending.is_on_hold(item))
    sayable = [item for item in true if not pending.is_on_hold(item)]
    times = [(item, pending.ready_at(item, user)) for item in sayable]
    if any(time <= now for _item, time in times):
        return Parcel(user.pk, [item.pk for item in sayable], letters.compose(user, address, sayable))
    _put_off(times)
    return None


def _put_off(times: Iterable[tuple[MailItem, datetime]]) -> None:
    for item, time in times:
        if item.due_at != time:
            MailItem.objects.filter(pk=item.pk).update(due_at=time)


@transaction.atomic
def _record(parcel: Parcel, error: BaseException | None) -> None:
    failure = mail_failures.describe(error) if error else None
    if failure:
        logger.warning("Mail for user %s failed: %s", parcel.user_id, failure.detail)
        _back_off(parcel.user_id)
    else:
        MailItem.objects.filter(pk__in=parcel.item_ids).delete()
        Mailbox.objects.filter(pk=parcel.user_id).update(closed_until=timezone.now() + GAP, failures=0)
    mail_failures.record(parcel.user_id, parcel.message.to[0], failure)


def _back_off(user_id: int) -> None:
    for mailbox in Mailbox.objects.filter(pk=user_id):
        rest = min(FIRST_RETRY * 2 ** min(mailbox.failures, 10), LONGEST_RETRY)
        Mailbox.objects.filter(pk=user_id).update(
            closed_until=timezone.now() + rest, failures=mailbox.failures + 1
        )
