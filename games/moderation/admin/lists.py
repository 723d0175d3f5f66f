"""Lists whose cost does not depend on the size of the site.

Django's own change list counts its rows, and filters on any field named in the address, which would let
`?seed__startswith=` spell out a running match's seed. These take only the filters that they declare.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

PER_PAGE = 50
LAST_PAGE = 10_000
MAX_SEARCH = 200
NUMBER = re.compile(r"#?([0-9]{1,18})")


def number_in(text: str) -> int | None:
    found = NUMBER.fullmatch(text)
    return int(found[1]) if found else None


def search_text(request: HttpRequest) -> str:
    return "".join(filter(str.isprintable, " ".join(request.GET.get("q", "")[:MAX_SEARCH].split())))


class Filter(NamedTuple):
    """A drop-down list, each of whose choices must be served by an index."""

    name: str
    label: "StrOrPromise"
    choices: Sequence[tuple[str, "StrOrPromise"]]
    narrow: Callable[[QuerySet[Any], str], QuerySet[Any]] | None = None
    """Left out, the filter compares the field of the same name."""
    default: str = ""

    @property
    def options(self) -> list[tuple[str, "StrOrPromise"]]:
        return [*([] if self.default else [("", _("All"))]), *self.choices]

    def chosen(self, request: HttpRequest) -> str:
        value = request.GET.get(self.name, "")
        return value if value in dict(self.choices) else self.default

    def apply(self, rows: QuerySet[Any], value: str) -> QuerySet[Any]:
        if not value:
            return rows
        return self.narrow(rows, value) if self.narrow else rows.filter(**{self.name: value})


@dataclass
class Page:
    rows: list[Any]
    number: int
    has_next: bool

    @classmethod
    def of(cls, rows: QuerySet[Any], request: HttpRequest) -> "Page":
        """Reads one row too many, which tells whether there is a next page without a count."""
        number = min(number_in(request.GET.get("page", "")) or 1, LAST_PAGE)
        found = list(rows[(number - 1) * PER_PAGE : number * PER_PAGE + 1])
        return cls(found[:PER_PAGE], number, len(found) > PER_PAGE and number < LAST_PAGE)

    @property
    def has_previous(self) -> bool:
        return self.number > 1

    @property
    def previous_page_number(self) -> int:
        return self.number - 1

    @property
    def next_page_number(self) -> int:
        return self.number + 1
