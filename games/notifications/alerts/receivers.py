"""Adding a player's webhooks, and listing, testing and removing them and their devices."""

import secrets
from base64 import b64encode
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from config import rate_limits
from config.refusals import Conflict, NotFound
from games.notifications import outbox
from games.notifications.models import OutboxItem, Receiver

from . import addresses

MAX_WEBHOOKS = 10
MAX_ADDITIONS, MAX_TESTS, LIMIT_SECONDS = 60, 30, 600


def of(user: User) -> list[Receiver]:
    rows = (
        user.receivers.exclude(format=Receiver.Format.MAIL).select_related("user", "session").order_by("pk")
    )
    return [receiver for receiver in rows if not receiver.is_revoked]


def webhooks_of(user: User) -> list[Receiver]:
    return [receiver for receiver in of(user) if not receiver.is_device]


def add_webhook(user: User, url: str, format: str) -> Receiver:
    """Adding the same one again returns it, switched on, so a bot may do that whenever it starts."""
    url = checked_url(user, url)
    with transaction.atomic():
        lock_and_use_alerts(user)
        webhooks = webhooks_of(user)
        if same := next((hook for hook in webhooks if (hook.url, hook.format) == (url, format)), None):
            switch_on(same)
            return same
        if len(webhooks) >= MAX_WEBHOOKS:
            message = _("You can have at most %(limit)d webhooks. Remove one first.")
            raise Conflict("too_many_webhooks", message % {"limit": MAX_WEBHOOKS})
        is_signed = format == Receiver.Format.JSON
        secret = f"whsec_{b64encode(secrets.token_bytes(32)).decode()}" if is_signed else ""
        return user.receivers.create(url=url, format=format, secret=secret)


@transaction.atomic
def send_test(user: User, receiver_id: int) -> None:
    """Queues it, so that no request waits for a receiver. It also switches the receiver on again."""
    receiver = next((each for each in of(user) if each.pk == receiver_id), None)
    if receiver is None:
        raise NotFound("no_such_receiver", _("That device or webhook has been removed."))
    message = _("You have sent many tests. Try again in a few minutes.")
    rate_limits.enforce(f"test-alert:{user.pk}", MAX_TESTS, LIMIT_SECONDS, "too_many_tests", message)
    switch_on(receiver)
    OutboxItem.objects.create(user=user, receiver=receiver, kind=OutboxItem.Kind.TEST)


def remove(user: User, receiver_id: int) -> None:
    user.receivers.filter(pk=receiver_id).exclude(format=Receiver.Format.MAIL).delete()


def export(user: User) -> list[dict[str, Any]]:
    """Without the whole addresses and the keys, which are secrets."""
    fields = ("format", "created_at", "enabled", "tried_at", "problem")
    return [
        {"label": each.name_or_host} | {name: getattr(each, name) for name in fields} for each in of(user)
    ]


def checked_url(user: User, text: str) -> str:
    message = _("You have added many devices or webhooks. Try again in a few minutes.")
    rate_limits.enforce(
        f"add-receiver:{user.pk}", MAX_ADDITIONS, LIMIT_SECONDS, "too_many_additions", message
    )
    return addresses.clean(text)


def lock_and_use_alerts(user: User) -> None:
    """The update locks the user's row, so that two requests cannot both take the last place."""
    User.objects.filter(pk=user.pk).update(uses_alerts=True)


def switch_on(receiver: Receiver) -> None:
    """What is waiting for it is tried again at once."""
    now = timezone.now()
    receiver.enabled, receiver.paused_until = True, now
    Receiver.objects.filter(pk=receiver.pk).update(enabled=True, paused_until=now)
    OutboxItem.objects.filter(receiver=receiver, failures__gt=0).update(failures=0, due_at=now)
    transaction.on_commit(outbox.alerts_are_due.set)
