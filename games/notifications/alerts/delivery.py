"""The job that sends alerts. A receiver that fails is retried for about a day, and then switched off."""

from collections.abc import Collection, Iterator
from concurrent.futures import Future
from typing import NamedTuple
from urllib.parse import urlsplit

from django.db import transaction
from django.db.models import Min
from django.utils import timezone

from games.background.claims import RowClaim
from games.notifications import outbox, sending
from games.notifications.models import Alert, Receiver

from . import http, pending
from .channels import CHANNELS, Channel

SENDER_THREADS = 100
MAX_THREADS_PER_HOST = 40
"""So that a service which is down for all its users leaves threads for the other services."""
CLAIM_SECONDS = 60
RETRY_SECONDS = [5, 30, 120, 600, 1800, *(3600 * hours for hours in (1, 2, 4, 8, 8))]
MAX_RETRY_AFTER_SECONDS = 3600


class PendingAlerts(NamedTuple):
    channel: Channel
    alerts: list[Alert]
    posts: list[http.Post]
    claim: RowClaim

    def send(self) -> list[http.Answer]:
        return http.post_all(self.channel.receiver.url, self.posts)

    def store_outcome(self, sent: Future[list[http.Answer]]) -> None:
        with self.claim.attempt(f"Alerts for user {self.channel.user.pk} failed"), transaction.atomic():
            self._store(sent.result())

    def _store(self, answers: list[http.Answer]) -> None:
        outcomes = list(zip(self.alerts, answers, strict=True))
        # A test is not retried.
        done = [alert.pk for alert, answer in outcomes if not answer.problem or not alert.match_id]
        failed = [answer for answer in answers if answer.problem]
        last = (failed or answers)[-1]
        is_gone = last.status in self.channel.gone_statuses
        problem = Receiver.Problem.GONE if is_gone else last.problem
        is_held = self.claim.held.update(tried_at=timezone.now(), problem=problem, status=last.status)
        Alert.objects.filter(pk__in=done).delete()
        failures = self.claim.failures + 1 if len(failed) == len(answers) else 0
        if is_held and (is_gone or failures > len(RETRY_SECONDS)):
            _switch_off(self.channel.receiver)
        backoff = RETRY_SECONDS[min(max(failures, 1), len(RETRY_SECONDS)) - 1]
        asked = min(max(answer.retry_after_seconds for answer in answers), MAX_RETRY_AFTER_SECONDS)
        self.claim.release(max(backoff, asked) if failed else 0, failures)


def send_alerts() -> None:
    sending.send_all(_claim_due, SENDER_THREADS)


def _claim_due(under_way: Collection[PendingAlerts]) -> Iterator[PendingAlerts]:
    pending.copy_for_receivers()
    now = timezone.now()
    due = Alert.objects.filter(due_at__lte=now, receiver__enabled=True, receiver__claimed_until__lte=now)
    rows = due.values_list("receiver", "receiver__url").annotate(since=Min("due_at"))
    for receiver_id, url, _since in list(rows.order_by("receiver__failures", "since")):
        host = urlsplit(url).netloc
        busy = sum(urlsplit(each.channel.receiver.url).netloc == host for each in under_way)
        if busy < MAX_THREADS_PER_HOST and (alerts := _claim_and_compose(receiver_id)):
            yield alerts


def _claim_and_compose(receiver_id: int) -> PendingAlerts | None:
    claim = RowClaim(Receiver.objects.filter(pk=receiver_id), CLAIM_SECONDS, RETRY_SECONDS)
    if claim.take():
        with claim.attempt(f"Alerts for receiver {receiver_id} cannot be written"):
            for receiver in claim.held.select_related("user", "session"):
                channel = CHANNELS[receiver.format](receiver)
                if receiver.is_revoked:
                    receiver.delete()
                elif alerts := pending.ready_for(channel):
                    return PendingAlerts(channel, alerts, [channel.post_for(a) for a in alerts], claim)
            claim.release(failures=claim.failures)
    return None


def _switch_off(receiver: Receiver) -> None:
    Receiver.objects.filter(pk=receiver.pk).update(enabled=False)
    Alert.objects.filter(receiver=receiver).delete()
    outbox.tell(receiver.user, "receiver_off", {"label": receiver.name_or_host})
