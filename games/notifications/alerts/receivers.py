"""Adding, testing and removing a player's devices and webhooks."""

import secrets
from base64 import b64encode
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from config import rate_limits
from config.refusals import Conflict, Invalid, NotFound
from games.notifications import outbox
from games.notifications.models import Alert, Receiver

from . import addresses, web_push
from .delivery import CLAIM_SECONDS

MAX_DEVICES, MAX_WEBHOOKS = 20, 10
MAX_ADDITIONS, MAX_TESTS, LIMIT_SECONDS = 60, 30, 600
WEBHOOK_FORMATS = [choice for choice in Receiver.Format if choice != Receiver.Format.PUSH]


def of(user: User) -> list[Receiver]:
    rows = user.receivers.select_related("user", "session").order_by("pk")
    return [receiver for receiver in rows if not receiver.is_revoked]


def webhooks_of(user: User) -> list[Receiver]:
    return [receiver for receiver in of(user) if not receiver.is_device]


def add_webhook(user: User, url: str, format: str) -> Receiver:
    """Adding the same one again returns it, switched on, so a bot may do that whenever it starts."""
    url = _checked_url(user, url)
    with transaction.atomic():
        _lock_and_use_alerts(user)
        webhooks = webhooks_of(user)
        if same := next((hook for hook in webhooks if (hook.url, hook.format) == (url, format)), None):
            _switch_on(same)
            return same
        if len(webhooks) >= MAX_WEBHOOKS:
            message = _("You can have at most %(limit)d webhooks. Remove one first.")
            raise Conflict("too_many_webhooks", message % {"limit": MAX_WEBHOOKS})
        is_signed = format == Receiver.Format.JSON
        secret = f"whsec_{b64encode(secrets.token_bytes(32)).decode()}" if is_signed else ""
        return user.receivers.create(url=url, format=format, secret=secret)


def add_device(user: User, session_key: str, *, endpoint: str, p256dh: str, auth: str, name: str) -> Receiver:
    """It replaces this browser's earlier subscription, whoever made it. Over the limit, the oldest goes."""
    try:
        web_push.encrypt(b"check", p256dh, auth)
    except ValueError:
        raise bad_subscription() from None
    url = _checked_url(user, endpoint)
    with transaction.atomic():
        _lock_and_use_alerts(user)
        devices = Receiver.objects.filter(format=Receiver.Format.PUSH)
        devices.filter(Q(url=url) | Q(session=session_key)).delete()
        for device in devices.filter(user=user).order_by("-pk")[MAX_DEVICES - 1 :]:
            device.delete()
        return user.receivers.create(
            format=Receiver.Format.PUSH,
            url=url,
            name=name,
            public_key=p256dh,
            secret=auth,
            session_id=session_key,
            auth_hash=user.get_session_auth_hash(),
        )


def bad_subscription() -> Invalid:
    return Invalid("bad_subscription", _("This browser gave an address or keys that cannot be used."))


@transaction.atomic
def send_test(user: User, receiver_id: int) -> None:
    """Queues it, so that no request waits for a receiver. It also switches the receiver on again."""
    receiver = next((each for each in of(user) if each.pk == receiver_id), None)
    if receiver is None:
        raise NotFound("no_such_receiver", _("That device or webhook has been removed."))
    message = _("You have sent many tests. Try again in a few minutes.")
    rate_limits.enforce(f"test-alert:{user.pk}", MAX_TESTS, LIMIT_SECONDS, "too_many_tests", message)
    _switch_on(receiver)
    Alert.objects.create(user=user, receiver=receiver, kind=Alert.Kind.TEST)


def remove(user: User, receiver_id: int) -> None:
    user.receivers.filter(pk=receiver_id).delete()


def export(user: User) -> list[dict[str, Any]]:
    """Without the whole addresses and the keys, which are secrets."""
    fields = ("format", "created_at", "enabled", "tried_at", "problem")
    return [
        {"label": each.name_or_host} | {name: getattr(each, name) for name in fields} for each in of(user)
    ]


def erase(user: User) -> None:
    user.receivers.all().delete()
    Alert.objects.filter(user=user).delete()


def _checked_url(user: User, text: str) -> str:
    message = _("You have added many devices or webhooks. Try again in a few minutes.")
    rate_limits.enforce(
        f"add-receiver:{user.pk}", MAX_ADDITIONS, LIMIT_SECONDS, "too_many_additions", message
    )
    return addresses.clean(text)


def _lock_and_use_alerts(user: User) -> None:
    """The update locks the user's row, so that two requests cannot both take the last place."""
    User.objects.filter(pk=user.pk).update(uses_alerts=True)


def _switch_on(receiver: Receiver) -> None:
    if receiver.failures or not receiver.enabled:
        receiver.enabled, receiver.failures = True, 0
        row, now = Receiver.objects.filter(pk=receiver.pk), timezone.now()
        row.update(enabled=True, failures=0)
        # A nearer time may be the claim of a send that is under way, which would be repeated.
        row.filter(claimed_until__gt=now + timedelta(seconds=CLAIM_SECONDS)).update(claimed_until=now)
    transaction.on_commit(outbox.alerts_are_due.set)
