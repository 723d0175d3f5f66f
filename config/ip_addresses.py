"""Reading a client's IP address, in the forms that proxies write."""

from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from django.conf import settings

NAT64 = IPv6Network("64:ff9b::/96")
"""Where a machine that has only IPv6 sees IPv4 addresses."""


def forwarded(forwarded_for: str) -> IPv4Address | IPv6Address | None:
    """The client in an X-Forwarded-For header. Only the entries from trusted proxies cannot be forged."""
    hops, proxies = forwarded_for.split(","), settings.TRUSTED_PROXIES
    return parse(hops[-proxies]) if 0 < proxies <= len(hops) else None


def parse(text: str) -> IPv4Address | IPv6Address | None:
    """Accepts a port, brackets and a zone. An IPv4 address inside an IPv6 one comes out as IPv4."""
    # Not with `urlsplit`, since some proxies add a port to an IPv6 address without brackets.
    for candidate in (text, text.rpartition(":")[0]):
        with suppress(ValueError):
            return _unwrapped(ip_address(candidate.partition("%")[0].strip("[] \t")))
    return None


def _unwrapped(address: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    if isinstance(address, IPv6Address) and (address.ipv4_mapped or address in NAT64):
        return IPv4Address(address.packed[-4:])
    return address
