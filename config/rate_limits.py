"""Rate limits, counted in the default cache so that all server processes share them."""

import hashlib
import ipaddress
import math
import time

from django.core.cache import cache
from django.http import HttpRequest
from django.utils.functional import Promise
from django.utils.translation import gettext as _

from config import ip_addresses
from config.refusals import TooMany


def retry_after(key: str, limit: int, seconds: int, hits: int = 1) -> int:
    """Count hits. Returns 0 when they are allowed, and otherwise the seconds to wait.

    A window opens with its first hit. While Redis is down, the cache counts in each process by itself.
    """
    name = "throttle:" + hashlib.sha256(f"{key}:{seconds}".encode(errors="replace")).hexdigest()[:32]
    now = time.time()
    opened = cache.get_or_set(name, now, seconds) or now
    if abs(now - opened) >= seconds:  # The window is over, or the clock was set back.
        cache.set(name, opened := now, seconds)
    counter = f"{name}:{opened}"
    try:
        total = hits if cache.add(counter, hits, seconds + 1) else cache.incr(counter, hits)
    except ValueError:  # The counter expired between the two calls.
        return 0
    return 0 if total <= limit else max(1, math.ceil(opened + seconds - now))


def enforce(key: str, limit: int, seconds: int, code: str, message: str | Promise, hits: int = 1) -> None:
    """Count hits, and raise `TooMany` if they are over the limit. `message` may hold `%(limit)d`."""
    if wait := retry_after(key, limit, seconds, hits):
        raise TooMany(code, str(message) % {"limit": limit}, retry_after=wait)


def enforce_per_address(request: HttpRequest, name: str, per_minute: int) -> None:
    message = _("Too many tries have come from you or your network.")
    enforce(f"{name}:{client_address(request)}", per_minute, 60, "too_many_tries", message)


def client_address(request: HttpRequest) -> str:
    return address_behind(request.META.get("REMOTE_ADDR", ""), request.headers.get("X-Forwarded-For", ""))


def address_behind(peer: str, forwarded_for: str) -> str:
    """The client's IP address, as limits count it."""
    address = ip_addresses.forwarded(forwarded_for) or ip_addresses.parse(peer)
    if isinstance(address, ipaddress.IPv6Address):
        # One IPv6 subscriber has a whole /64, so it counts as one address.
        address = ipaddress.IPv6Address(int(address) >> 64 << 64)
    return str(address or "0.0.0.0")
