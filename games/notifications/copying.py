"""Replacing each new item of the outbox with a copy for each of its player's receivers."""

from collections import defaultdict

from django.db import transaction

from . import outbox, pending
from .channel import Channel
from .channels import CHANNELS
from .models import OutboxItem, Receiver

MAX_COPIED_AT_ONCE = 200
COPIED_FIELDS = ("user_id", "kind", "match_id", "notice_id", "turn_started_at", "seen", "created_at")


def copy_new_items() -> None:
    new = OutboxItem.objects.filter(receiver=None).select_related("user", "match").order_by("pk")
    while new.exists():
        with transaction.atomic():
            items = list(new.select_for_update(of=["self"])[:MAX_COPIED_AT_ONCE])
            channels = _channels_by_user(items)
            OutboxItem.objects.bulk_create(
                OutboxItem(
                    receiver=channel.receiver,
                    due_at=channel.earliest(item),
                    held_under=pending.timing_settings(channel.user),
                    **{name: getattr(item, name) for name in COPIED_FIELDS},
                )
                for item in items
                for channel in channels[item.user_id]
                if channel.takes(item)
            )
            OutboxItem.objects.filter(pk__in=[item.pk for item in items]).delete()


def _channels_by_user(items: list[OutboxItem]) -> dict[int, list[Channel]]:
    """A player's mailbox is made when it is first needed."""
    users = {item.user for item in items}
    receivers = Receiver.objects.filter(user__in=users, enabled=True).select_related("user")
    with_mailbox = set(receivers.filter(format=Receiver.Format.MAIL).values_list("user", flat=True))
    without = [user for user in users if user.pk not in with_mailbox and outbox.may_want_mail(user)]
    mailboxes = [Receiver(user=user, format=Receiver.Format.MAIL) for user in without]
    Receiver.objects.bulk_create(mailboxes, ignore_conflicts=True)
    channels = defaultdict(list)
    for receiver in receivers:
        channels[receiver.user_id].append(CHANNELS[receiver.format](receiver))
    return channels
