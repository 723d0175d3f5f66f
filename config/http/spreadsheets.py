"""CSV files that a spreadsheet opens as they were meant."""

import codecs
import csv
from collections.abc import Iterable, Sequence

from django.http import HttpResponse
from django.utils import formats
from django.utils.http import content_disposition_header


def download(filename: str, rows: Iterable[Sequence[object]]) -> HttpResponse:
    """In the active language. Where its decimal sign is a comma, spreadsheets expect semicolons."""
    delimiter = ";" if formats.get_format("DECIMAL_SEPARATOR") == "," else ","
    # The byte-order mark makes Excel read accents as UTF-8.
    response = HttpResponse(codecs.BOM_UTF8, "text/csv; charset=utf-8")
    csv.writer(response, delimiter=delimiter).writerows(rows)
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    return response


def as_text(name: str) -> str:
    """A spreadsheet would take "1-2" for a date, and "+x" for a formula."""
    return name if name[0].isalpha() else f"'{name}"
