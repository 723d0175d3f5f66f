"""Storing a player's passkeys. Each is one of allauth's authenticators."""

from typing import Any

from allauth.mfa.models import Authenticator
from allauth.mfa.webauthn.internal.auth import WebAuthn
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from config.refusals import Conflict

from .models import User

MAX_PASSKEYS = 20


def of(user: User) -> QuerySet[Authenticator]:
    return Authenticator.objects.filter(user=user, type=Authenticator.Type.WEBAUTHN).order_by("pk")


def check_may_add(user: User) -> None:
    if of(user).count() >= MAX_PASSKEYS:
        message = _("You can have at most %(limit)d passkeys. Remove one first.")
        raise Conflict("too_many_passkeys", message % {"limit": MAX_PASSKEYS})


@transaction.atomic
def add(user: User, credential: dict[str, Any], name: str = "") -> None:
    check_may_add(User.objects.locked(user.pk))
    WebAuthn.add(user, name, credential)


def check_may_remove(user: User, passkey_id: int) -> None:
    if not user.has_usable_password() and not of(user).exclude(pk=passkey_id).exists():
        message = _("This passkey is your only way to log in. First add another, or set a password.")
        raise Conflict("only_way_in", message)


@transaction.atomic
def remove(user: User, passkey_id: int) -> None:
    """Also ends their sessions, as a lost device that has the passkey may still be logged in."""
    # Locked, or two tabs could each remove one of the last two.
    check_may_remove(User.objects.locked(user.pk), passkey_id)
    of(user).filter(pk=passkey_id).delete()
    user.end_sessions()
