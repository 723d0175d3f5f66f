"""Checking the addresses that players give, so that the site cannot be made to call its own network."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from ipaddress import ip_address, ip_network

import httpx2
from django.conf import settings
from django.utils.translation import gettext as _
from safehttpx import is_public_ip

from config.database import release_connection
from config.ip_addresses import NAT64
from config.refusals import Invalid

MAX_URL_LENGTH = 2000
LOOKUP_TIMEOUT_SECONDS = 5
SITE_LOCAL = ip_network("fec0::/10")


class PrivateAddress(Exception):
    pass


def clean(text: str) -> str:
    """The address as it is stored. A name that is not found now is accepted, as each send checks again."""
    url = _parse(text.strip())
    try:
        with suppress(OSError):
            resolve(url)
    except PrivateAddress:
        message = _("That address is on a private network, which this site is not allowed to call.")
        raise Invalid("private_address", message) from None
    return str(url)


def _parse(text: str) -> httpx2.URL:
    with suppress(httpx2.InvalidURL, ValueError):
        url = httpx2.URL(text)
        if len(str(url)) > MAX_URL_LENGTH:
            message = _("An address can have at most %(limit)d characters.")
            raise Invalid("url_too_long", message % {"limit": MAX_URL_LENGTH})
        # The resolver raises on a name that this encoding refuses.
        has_host = url.host and "%" not in url.host and url.host.encode("idna")
        if url.scheme in ("http", "https") and has_host and (url.port is None or 0 < url.port < 65536):
            return url
    raise Invalid("bad_url", _("That is not a web address. It should begin with https://."))


def resolve(url: httpx2.URL) -> list[str]:
    """The IP addresses that may be connected to. Raises `PrivateAddress`, or `OSError` if there are none.

    safehttpx's own lookup is not used, because it asks Google about any name that it finds private.
    """
    release_connection()
    # getaddrinfo has no timeout of its own.
    lookup = ThreadPoolExecutor(1)
    found = lookup.submit(socket.getaddrinfo, url.raw_host.decode(), None, type=socket.SOCK_STREAM)
    lookup.shutdown(wait=False)
    addresses = [str(entry[4][0]) for entry in found.result(LOOKUP_TIMEOUT_SECONDS)]
    if not are_allowed(addresses, allow_private=settings.ALLOW_PRIVATE_HOOKS):
        raise PrivateAddress
    return addresses


def are_allowed(addresses: list[str], *, allow_private: bool) -> bool:
    return allow_private or all(map(_is_public, addresses))


def _is_public(text: str) -> bool:
    address = ip_address(text)
    if address in NAT64:  # On a network with only IPv6, this stands for the IPv4 address that it ends with.
        address = ip_address(address.packed[-4:])
    # safehttpx misses IPv6's site-local range, which is retired but still works.
    return is_public_ip(str(address)) and address not in SITE_LOCAL
