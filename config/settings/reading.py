"""Reading environment variables. An error names the variable, and never quotes a value that may be secret.

They are not read through django-environ, which takes a value starting with `$` as another variable's name.
"""

import os
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from django.core.mail.message import sanitize_address


def read_text(name: str) -> str:
    """Without the quotes around it, which a shell removes but `docker run --env-file` keeps."""
    value = os.environ.get(name, "").strip()
    is_quoted = len(value) > 1 and value[0] == value[-1] and value[0] in "\"'"
    return value[1:-1].strip() if is_quoted else value


def read_list(name: str) -> list[str]:
    return read_text(name).replace(",", " ").split()


def read_whole_number(name: str, default: int) -> int:
    value = read_text(name) or str(default)
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not {value!r}.")
    return int(value)


def is_on_loopback(database: Mapping[str, Any]) -> bool:
    options = database["OPTIONS"]
    host = options.get("hostaddr") or options.get("host") or database["HOST"] or read_text("PGHOST")
    return host.strip("[]") in ("localhost", "127.0.0.1", "::1")


def read_url(
    name: str, schemes: list[str], parse: Callable[[str], object] = lambda url: urlsplit(url).port
) -> str:
    scheme, separator, rest = read_text(name).partition("://")
    value = scheme.lower() + separator + rest
    if value and scheme.lower() not in schemes:
        raise ImproperlyConfigured(f"{name} must begin with {' or '.join(f'{s}://' for s in schemes)}")
    try:
        if value:
            parse(value)
    except ValueError:  # Its message would quote part of the password, having taken it for the port.
        raise ImproperlyConfigured(
            f"{name} cannot be read as a URL. Check its host and port. In a name or password, "
            "write / as %2F, # as %23, ? as %3F, [ as %5B and ] as %5D."
        ) from None
    return value


def read_email_address(name: str, default: str) -> str:
    try:
        if read_text(name):
            sanitize_address(read_text(name), "utf-8")
    except ValueError:
        raise ImproperlyConfigured(f"{name} must be one address, like Tessera <games@example.org>") from None
    return read_text(name) or default
