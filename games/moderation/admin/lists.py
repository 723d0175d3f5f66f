"""Lists whose cost does not depend on the size of the site.

Django's own change list counts its rows, and filters on any field named in the address, which would let
`?seed__startswith=` spell out a running match's seed. These take only the filters that they declare.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from config.http.parsing import row_id
from games import plain_text

from .actions.base import Row, Text

PER_PAGE = 50
MAX_PAGE = 10_000
MAX_SEARCH_LENGTH = 200


def id_in(text: str) -> int:
    """The id in a search such as "12" or "#12". Anything else gives 0, which no row has."""
    return row_id(text.removeprefix("#")) or 0


def search_text(request: HttpRequest) -> str:
    return plain_text.one_line(request.GET.get("q", "")[:MAX_SEARCH_LENGTH])


class Filter(NamedTuple):
    """A drop-down list, each of whose choices must be served by an index."""

    name: str
    label: Text
    choices: Sequence[tuple[str, Text]]
    filter_rows: Callable[[QuerySet[Any], str], QuerySet[Any]] | None = None
    """Filters the rows by a choice. By default, the field called `name` is compared with it."""
    default: str = ""

    @property
    def options(self) -> list[tuple[str, Text]]:
        return [*([] if self.default else [("", _("All"))]), *self.choices]

    def chosen(self, request: HttpRequest) -> str:
        value = request.GET.get(self.name, "")
        return value if value in dict(self.choices) else self.default

    def apply(self, rows: QuerySet[Row], value: str) -> QuerySet[Row]:
        if not value:
            return rows
        return self.filter_rows(rows, value) if self.filter_rows else rows.filter(**{self.name: value})


class Page(NamedTuple):
    """What site/pagination.html reads from a page of Django's `Paginator`."""

    number: int
    has_previous: bool
    has_next: bool
    previous_page_number: int
    next_page_number: int


def paginate(rows: QuerySet[Row], request: HttpRequest) -> tuple[list[Row], Page]:
    """Reads one extra row, which tells whether there is a next page without a count."""
    number = min(row_id(request.GET.get("page", "")) or 1, MAX_PAGE)
    found = list(rows[(number - 1) * PER_PAGE : number * PER_PAGE + 1])
    has_next = len(found) > PER_PAGE and number < MAX_PAGE
    return found[:PER_PAGE], Page(number, number > 1, has_next, number - 1, number + 1)
