"""Reading the site's address and host names, however they are spelled.

Django compares them as text with the Host and Origin headers, so they are rewritten as a browser sends them.
"""

import ipaddress
import re
from urllib.parse import urlsplit

import idna
from django.core.exceptions import ImproperlyConfigured

from .reading import read_list, read_url

DEFAULT_PORTS = {"http": 80, "https": 443}


def read_base_url(name: str) -> str:
    """With no default port and no final slash. Empty if the variable is not set."""
    if not (value := read_url(name, list(DEFAULT_PORTS))):
        return ""
    url = urlsplit(value)
    if value.rstrip("/") != f"{url.scheme}://{url.netloc}" or "@" in value or not url.hostname:
        raise ImproperlyConfigured(f"{name} must be a site's root, like https://games.example.org")
    try:
        host = host_of(value)
    except ValueError:
        raise ImproperlyConfigured(f"{name} must have a host name like games.example.org") from None
    port = "" if url.port in (None, DEFAULT_PORTS[url.scheme]) else f":{url.port}"
    return f"{url.scheme}://{host}{port}"


def read_allowed_hosts(name: str) -> list[str]:
    try:
        return [_allowed_host(entry) for entry in read_list(name)]
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} must list host names, like a.example.org, b.example.org"
        ) from None


def _allowed_host(entry: str) -> str:
    if entry == "*":
        return entry
    if entry.startswith((".", "*.")):  # Django takes a leading dot for any subdomain.
        return "." + _allowed_host(entry.partition(".")[2])
    if "://" in entry:
        return host_of(entry)
    is_bare_ipv6 = entry.count(":") > 1 and "[" not in entry
    return host_of(f"//[{entry}]" if is_bare_ipv6 else f"//{entry}")


def host_of(url: str) -> str:
    """As in a Host header, without the port. Raises `ValueError` if no browser could send it."""
    host = urlsplit(url).hostname or ""
    if ":" in host:
        return f"[{ipaddress.IPv6Address(host.partition('%')[0])}]"
    if not host.isascii():
        # Python's own codec follows older rules than browsers do, and turns ß into ss.
        host = idna.encode(host, uts46=True).decode()
    if not re.fullmatch(r"([\w-]+\.)*[\w-]+\.?", host):
        raise ValueError("Not a host name.")
    return host.removesuffix(".")
