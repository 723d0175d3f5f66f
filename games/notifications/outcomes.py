"""What follows a send: deleting what has arrived, and backing off from what has not."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Least
from django.utils import timezone

from games.background.claims import RowClaim

from . import outbox
from .channel import Answer, Channel, Message
from .models import OutboxItem, Receiver

Problem = Receiver.Problem

RETRY_SECONDS = [5, 30, 120, 600, 1800]
"""The wait after each of an item's failures. The last repeats."""
MAX_FAILURES = 53
"""They take a day."""
MAX_RETRY_AFTER_SECONDS = 3600


@transaction.atomic
def store(channel: Channel, messages: list[Message], answers: list[Answer], claim: RowClaim) -> None:
    """Also releases the claim. Each item counts its own failures, so a new one is always tried at once."""
    now, receiver = timezone.now(), channel.receiver
    worst = next((answer for answer in answers if answer.problem), answers[0])
    is_held = claim.held.update(tried_at=now, problem=worst.problem, status=worst.status)
    channel.record()
    if not all(answer.problem for answer in answers):  # It works, so what failed earlier need not wait.
        OutboxItem.objects.filter(receiver=receiver, failures__gt=0).update(failures=0, due_at=now)
        _pause(claim.held, channel.pause_after_sending)
    for items, answer in zip(messages, answers, strict=True):
        rows = OutboxItem.objects.filter(pk__in=[item.pk for item in items])
        if answer.problem and items[0].kind != OutboxItem.Kind.TEST:
            _back_off(channel, rows, min(item.failures for item in items), answer)
        else:
            rows.delete()
    if is_held and worst.problem and _is_dead(channel, worst):
        _switch_off(receiver)
    claim.release()


def _back_off(channel: Channel, items: QuerySet[OutboxItem], failures: int, answer: Answer) -> None:
    wait = timedelta(seconds=RETRY_SECONDS[min(failures, len(RETRY_SECONDS) - 1)])
    asked = timedelta(seconds=min(answer.retry_after_seconds, MAX_RETRY_AFTER_SECONDS))
    _pause(Receiver.objects.filter(pk=channel.receiver.pk), asked)
    items.update(failures=F("failures") + 1, due_at=timezone.now() + wait, held_under="")
    if answer.problem == Problem.LIMITED:
        _pause(channel.receivers_sharing_a_limit(), asked or wait)
        # The receiver is there, so these tries do not count towards switching it off.
        items.update(failures=Least("failures", len(RETRY_SECONDS)))


def _pause(receivers: QuerySet[Receiver], length: timedelta) -> None:
    if length:
        until = timezone.now() + length
        receivers.filter(paused_until__lt=until).update(paused_until=until)


def _is_dead(channel: Channel, answer: Answer) -> bool:
    if not channel.can_be_switched_off or answer.problem == Problem.LIMITED:
        return False
    given_up = OutboxItem.objects.filter(receiver=channel.receiver, failures__gte=MAX_FAILURES)
    return answer.problem == Problem.GONE or given_up.exists()


def _switch_off(receiver: Receiver) -> None:
    Receiver.objects.filter(pk=receiver.pk).update(enabled=False)
    OutboxItem.objects.filter(receiver=receiver).delete()
    outbox.tell(receiver.user, "receiver_off", {"label": receiver.name_or_host})
