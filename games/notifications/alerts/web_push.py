"""Signing Web Push requests as this site (RFC 8292)."""

import functools
import time
from email.utils import parseaddr

import httpx2
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.core.mail.message import sanitize_address
from django.utils.http import urlsafe_base64_encode
from py_vapid import Vapid

from games.notifications.models import PushKey

SIGNATURE_REUSE_SECONDS = 6 * 3600
"""Apple asks for a new signature at most once an hour. One may be valid for at most a day."""


def public_key() -> str:
    """What a browser subscribes with."""
    key = Vapid.from_pem(_private_pem().encode()).public_key
    return urlsafe_base64_encode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def _private_pem() -> str:
    return PushKey.objects.get_or_create(pk=1, defaults={"private_pem": _new_pem})[0].private_pem


def _new_pem() -> str:
    return str(Vapid(ec.generate_private_key(ec.SECP256R1())).private_pem().decode())


def authorization(endpoint: str) -> str:
    url = httpx2.URL(endpoint)
    expiry = (int(time.time()) // SIGNATURE_REUSE_SECONDS + 2) * SIGNATURE_REUSE_SECONDS
    return _sign(_private_pem(), f"{url.scheme}://{url.netloc.decode()}", expiry)


@functools.lru_cache(maxsize=64)
def _sign(private_pem: str, origin: str, expiry: int) -> str:
    vapid = Vapid.from_pem(private_pem.encode())
    vapid.conf["no-strict"] = True  # Its own check of `sub` refuses some valid addresses.
    return str(vapid.sign({"aud": origin, "exp": expiry, "sub": _contact()})["Authorization"])


def _contact() -> str:
    in_ascii = sanitize_address(settings.DEFAULT_FROM_EMAIL, "utf-8")
    return f"mailto:{parseaddr(in_ascii)[1]}"


def refuses_our_contact(endpoint: str) -> bool:
    is_apple = httpx2.URL(endpoint).host.endswith(".push.apple.com")
    return is_apple and _contact().endswith(("@localhost", ".localhost", ".local"))
