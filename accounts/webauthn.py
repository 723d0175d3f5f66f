"""The exchange with a browser that makes or uses a passkey. allauth keeps its challenge in the session."""

import ipaddress
import json
import secrets
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

from allauth.mfa.models import Authenticator
from allauth.mfa.webauthn.internal import auth
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _
from fido2.rpid import verify_rp_id
from fido2.utils import websafe_encode

from config.http.links import link_to_share

from .models import PasskeyHandle, User

SIGNUP_HANDLE_KEY = "passkey_handle"
# allauth turns only some of fido2's parsing errors into a `ValidationError`.
UNUSABLE = (ValidationError, ValueError, TypeError, LookupError, AttributeError, RecursionError, struct.error)


def relying_party_id(request: HttpRequest) -> str:
    """The host name that passkeys are tied to. Behind a proxy, the Host header may be another."""
    return urlsplit(link_to_share(request, "/")).hostname or ""


def is_available(request: HttpRequest) -> bool:
    """Browsers allow passkeys on https or localhost, and never on an IP address."""
    host = relying_party_id(request)
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return verify_rp_id(host, link_to_share(request, "/"))
    return False


def begin_signup(request: HttpRequest, name: str) -> dict[str, Any]:
    """Stores no account, so a cancelled prompt leaves none."""
    user = User(username=name)
    # New at each try. A device overwrites a passkey with the same handle, which may have just signed up.
    user.passkey_handle = PasskeyHandle(value=_new_handle())
    request.session[SIGNUP_HANDLE_KEY] = user.passkey_handle.value
    return auth.begin_registration(user, passwordless=True)


def begin_adding(request: HttpRequest, user: User) -> dict[str, Any]:
    request.session.pop(SIGNUP_HANDLE_KEY, None)
    PasskeyHandle.objects.get_or_create(user=user, defaults={"value": _new_handle()})
    return auth.begin_registration(user, passwordless=True)


def finish_making(answer: str) -> dict[str, Any]:
    """The new credential, without anything else that was sent. Raises `ValidationError`."""
    with _refused_as(_("The passkey could not be saved. Please try again.")):
        credential = json.loads(answer)
        auth.complete_registration(credential)
        parsed = auth.parse_registration_response(credential)
    return {
        "type": "public-key",
        "id": websafe_encode(parsed.raw_id),
        "rawId": websafe_encode(parsed.raw_id),
        "response": {
            "clientDataJSON": websafe_encode(parsed.response.client_data),
            "attestationObject": websafe_encode(parsed.response.attestation_object),
        },
    }


def begin_using(user: User | None) -> dict[str, Any]:
    """Without a user, the device offers every passkey that it has for this site."""
    return auth.begin_authentication(user)


def finish_using(answer: str, user: User | None) -> Authenticator:
    """The passkey that signed the challenge, which must be `user`'s if given. Raises `ValidationError`."""
    message = _("That passkey was not accepted. It may have been removed. Try again, or use another way.")
    with _refused_as(message):
        credential = json.loads(answer)
        if user is None:
            handle = websafe_encode(auth.parse_authentication_response(credential).response.user_handle)
            owners = User.objects.filter(passkey_handle__value=handle, kind=User.Kind.PERSON)
            if (user := owners.first()) is None:
                raise ValidationError(message)
        return auth.complete_authentication(user, credential)


def _new_handle() -> str:
    return websafe_encode(secrets.token_bytes(24))


@contextmanager
def _refused_as(message: str) -> Iterator[None]:
    try:
        yield
    except UNUSABLE:
        raise ValidationError(message) from None
