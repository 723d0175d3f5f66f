"""Reading environment variables. An error names the variable, and never quotes a value that may be secret.

django-environ only takes URLs apart here: it would read a value that starts with `$` as a variable's name.
"""

import os
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

YES = ("1", "true", "on", "ok", "y", "yes")
NO = ("", "0", "false", "off", "n", "no")


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def switch(name: str) -> bool:
    if text(name).lower() not in YES + NO:
        raise ImproperlyConfigured(f"{name} must be on or off, not {text(name)!r}.")
    return text(name).lower() in YES


def whole_number(name: str, default: int) -> int:
    value = text(name) or str(default)
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not {value!r}.")
    return int(value)


def url(
    name: str, schemes: list[str], parse: Callable[[str], Any] = lambda value: urlsplit(value).port
) -> str:
    """Empty, or a URL that `parse` takes without a `ValueError`."""
    value = text(name)
    if not value:
        return ""
    if value.partition("://")[0] not in schemes:
        raise ImproperlyConfigured(f"{name} must begin with {' or '.join(f'{s}://' for s in schemes)}")
    try:
        parts = urlsplit(value)
        parse(value)
        # The rest of a password that was cut short would be taken for the host, and be printed as such.
        if "@" not in parts.path + parts.fragment and ("@" not in parts.query or parts.path):
            return value
    except ValueError:
        pass
    raise ImproperlyConfigured(
        f"{name} cannot be read as a URL. Check its host and port. In a name or password, "
        "write / as %2F, # as %23, ? as %3F, [ as %5B and ] as %5D."
    )
