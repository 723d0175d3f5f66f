from typing import TypeVar

from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)


def newest_rows(rows: QuerySet[M], size: int, before: int | None) -> tuple[list[M], int | None]:
    """A page of the rows with an id below `before`, newest first, and the next page's `before` if any."""
    found = list((rows.filter(pk__lt=before) if before else rows).order_by("-pk")[: size + 1])
    return found[:size], found[size - 1].pk if len(found) > size else None
