"""The table in route_access.txt, and the routes that it has to cover."""

from pathlib import Path
from typing import NamedTuple

from django.urls import URLResolver, get_resolver

ROLES = {
    "V": "visitor",
    "G": "guest",
    "O": "outsider",
    "P": "player",
    "S": "suspended",
    "M": "moderator",
    "A": "superuser",
}


class Endpoint(NamedTuple):
    """A method and a URL of the table, with the roles that may use them."""

    method: str
    address: str
    roles: list[str]
    htmx: bool

    def first_allowed(self, *roles):
        return next((role for role in roles if role in self.roles), None)

    def __str__(self):
        return f"{self.method} {self.address}"


def _read():
    for line in (Path(__file__).parent / "route_access.txt").read_text().splitlines():
        if line.startswith("/"):
            address, get, post, *how = line.split()
            for method, letters in ("GET", get), ("POST", post):
                roles = [ROLES[letter] for letter in letters.replace(".", "")]
                yield Endpoint(method, address, roles, how == ["htmx"])


ENDPOINTS = list(_read())


def routes(patterns=None, prefix=""):
    """Every route of the site, spelt as `resolve` gives it."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(each.pattern).removeprefix("^" if prefix else "")
        yield from routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]
