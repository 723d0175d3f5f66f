"""The devices on which a player has turned Web Push on."""

from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from config.refusals import Invalid, NotFound
from games.notifications.models import Receiver

from . import push_encryption, receivers

MAX_DEVICES = 20

# The first that a User-Agent header holds. Most browsers also name the ones after them.
BROWSERS = {"Edg": "Edge", "OPR": "Opera", "Samsung": "Samsung", "Firefox": "Firefox", "Chrome": "Chrome"}
SYSTEMS = {"iPhone": "iPhone", "iPad": "iPad", "Android": "Android", "CrOS": "Chromebook"}
SYSTEMS |= {"Windows": "Windows", "Macintosh": "Mac", "Linux": "Linux"}


class Subscription(NamedTuple):
    """As a browser gives it."""

    endpoint: str
    p256dh: str
    auth: str


def add(user: User, session_key: str, subscription: Subscription, name: str) -> None:
    """It replaces the player's last in this browser. Over the limit, logged-out and old ones go."""
    fields = _fields(user, session_key, subscription)
    with transaction.atomic():
        receivers.lock_and_use_alerts(user)
        here = _of_this_browser(fields["url"], session_key)
        _log_out_others(here, user)
        here.filter(user=user).delete()
        others = [receiver for receiver in receivers.of(user) if receiver.is_device]
        for device in sorted(others, key=lambda each: (each.is_logged_out, -each.pk))[MAX_DEVICES - 1 :]:
            device.delete()
        user.receivers.create(format=Receiver.Format.PUSH, name=name, **fields)


def renew(user: User, session_key: str, subscription: Subscription, old_endpoint: str) -> None:
    """Keep a device going under a new subscription or log-in. One that the player removed stays removed."""
    fields = _fields(user, session_key, subscription)
    with transaction.atomic():
        receivers.lock_and_use_alerts(user)
        here = _of_this_browser(fields["url"], session_key)
        _log_out_others(here, user)
        same = (here | _devices().filter(url=old_endpoint)).filter(user=user)
        device = same.last()
        if device is None:
            raise NotFound("no_such_receiver", _("That device or webhook has been removed."))
        same.exclude(pk=device.pk).delete()
        if device.url != fields["url"]:
            receivers.switch_on(device)
            fields |= {"problem": "", "status": None, "tried_at": None}
        _devices().filter(pk=device.pk).update(**fields)


def name_from(user_agent: str) -> str:
    browser = next((name for word, name in BROWSERS.items() if word in user_agent), "Safari")
    system = next((name for word, name in SYSTEMS.items() if word in user_agent), "")
    return f"{browser}, {system}" if system else browser


def bad_subscription() -> Invalid:
    return Invalid("bad_subscription", _("This browser gave an address or keys that cannot be used."))


def _fields(user: User, session_key: str, subscription: Subscription) -> dict[str, Any]:
    try:
        push_encryption.encrypt(b"check", subscription.p256dh, subscription.auth)
    except ValueError:
        raise bad_subscription() from None
    return {
        "url": receivers.checked_url(user, subscription.endpoint),
        "public_key": subscription.p256dh,
        "secret": subscription.auth,
        "session_id": session_key,
        "auth_hash": user.get_session_auth_hash(),
    }


def _devices() -> QuerySet[Receiver]:
    return Receiver.objects.filter(format=Receiver.Format.PUSH)


def _of_this_browser(url: str, session_key: str) -> QuerySet[Receiver]:
    return _devices().filter(Q(url=url) | Q(session=session_key))


def _log_out_others(devices: QuerySet[Receiver], user: User) -> None:
    """Players who share the browser get no alerts in it until their next log-in."""
    devices.exclude(user=user).update(session=None)
