"""The job that empties the outbox.

A worker claims a receiver, sends with no transaction open, and only then deletes what was queued. If the
worker is killed, the claim expires and the message is sent again, at worst as a duplicate.
"""

from collections.abc import Collection, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from urllib.parse import urlsplit

from django.db.models import Max, Min
from django.utils import timezone

from config.database import release_connection
from games.background.claims import ClaimLost, RowClaim

from . import copying, outcomes, pending
from .channel import Answer, Channel, Message
from .channels import CHANNELS
from .models import Receiver

SENDER_THREADS = 100
POLL_SECONDS = 0.5
CLAIM_SECONDS = 10
"""Short, so that a killed worker holds nothing up for long. A send that takes longer renews its claim."""
RENEW_AFTER = timedelta(seconds=3)


@dataclass
class Delivery:
    channel: Channel
    messages: list[Message]
    claim: RowClaim
    renewed_at: datetime = field(default_factory=timezone.now)

    @cached_property
    def host(self) -> str:
        return urlsplit(self.channel.receiver.url).netloc

    def keep_claim(self) -> None:
        if timezone.now() > self.renewed_at + RENEW_AFTER:
            self.renewed_at = timezone.now()
            with suppress(ClaimLost):
                self.claim.renew()

    def finish(self, sent: Future[list[Answer]]) -> None:
        with self.claim.attempt(f"Sending to receiver {self.channel.receiver.pk} failed"):
            outcomes.store(self.channel, self.messages, sent.result(), self.claim)


def send_due() -> None:
    """Send until nothing is due. New items go while others wait, so a silent receiver delays no other."""
    under_way: dict[Future[list[Answer]], Delivery] = {}

    def attend(timeout: float) -> None:
        for sent in wait(under_way, timeout, FIRST_COMPLETED).done:
            under_way.pop(sent).finish(sent)
        for delivery in under_way.values():
            delivery.keep_claim()

    with ThreadPoolExecutor(SENDER_THREADS, thread_name_prefix="sender") as senders, ExitStack() as on_exit:
        on_exit.callback(release_connection)  # After an error, leaving the block waits for the senders.
        while True:
            claimed = False
            for delivery in _claim_due(under_way.values()):
                under_way[senders.submit(delivery.channel.send)], claimed = delivery, True
                attend(0)
            if not claimed and not under_way:
                return
            release_connection()
            attend(POLL_SECONDS)


def _claim_due(under_way: Collection[Delivery]) -> Iterator[Delivery]:
    """Receivers that have not failed go first, and then those that have waited longest."""
    copying.copy_new_items()
    now = timezone.now()
    due = pending.sendable().filter(
        due_at__lte=now,
        receiver__enabled=True,
        receiver__claimed_until__lte=now,
        receiver__paused_until__lte=now,
    )
    rows = due.values_list("receiver", "receiver__format", "receiver__url")
    rows = rows.alias(failed=Max("failures"), since=Min("due_at")).order_by("failed", "since")
    for receiver_id, format, url in list(rows):
        if len(under_way) == SENDER_THREADS:
            return
        host = urlsplit(url).netloc
        if sum(each.host == host for each in under_way) >= CHANNELS[format].max_receivers_per_host:
            continue
        is_under_way = any(each.channel.receiver.pk == receiver_id for each in under_way)
        if not is_under_way and (delivery := _claim(receiver_id)):
            yield delivery


def _claim(receiver_id: int) -> Delivery | None:
    claim = RowClaim(Receiver.objects.filter(pk=receiver_id), CLAIM_SECONDS, outcomes.RETRY_SECONDS)
    if claim.take(paused_until__lte=timezone.now()):
        with claim.attempt(f"Messages for receiver {receiver_id} cannot be written"):
            for receiver in claim.held.select_related("user", "session"):
                channel = CHANNELS[receiver.format](receiver)
                if messages := pending.ready_for(channel):
                    channel.write(messages)
                    return Delivery(channel, messages, claim)
            claim.release()
    return None
