"""Reading first names from a list that a leader pasted: one a line, or cells of a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections import Counter
from itertools import zip_longest
from typing import NamedTuple

from games import plain_text

FIRST_NAME_HEADING = re.compile(r"(pr[ée]nom|first ?name|given name|forename)(s|\(s\))?( .*)?", re.IGNORECASE)
NAME_HEADING = re.compile(
    r"(nom|name|last name|surname|family name|[ée]l[èe]ve|pupil|student|enfant|child)s?"
    r"(\W+(de|et|pr[ée]nom).*)?",
    re.IGNORECASE,
)
MAX_TITLE_ROWS = 5
LIST_MARK = re.compile(r"^(\d+ ?[.)-]|\d+ |[-–•*]) ?")


class Reading(NamedTuple):
    names: list[str]
    columns: list[tuple[int, str]]
    """The other columns that could hold the names, each with its first cell."""


def read(text: str, column: int | None = None) -> Reading:
    """Family names are left out where they can be told apart. Two who share a first name get an initial."""
    delimiter = max("\t;,", key=lambda sign: sum(sign in line for line in text.splitlines()))
    headings, rows = _without_headings(_rows(text, delimiter))
    every = dict(enumerate(zip_longest(*rows, fillvalue="")))
    columns = {at: cells for at, cells in every.items() if any(map(_has_letters, cells))}
    if not columns:
        return Reading([], [])
    titles = dict(enumerate(headings))
    # French lists write family names in capitals.
    in_capitals = [at for at, cells in columns.items() if "".join(cells).isupper()]
    named = [at for at in columns if NAME_HEADING.fullmatch(titles.get(at, ""))]
    has_family_column = 0 < len(in_capitals) < len(columns) and (len(rows) > 1 or len(columns) == 2)
    if column not in columns:
        is_table = headings or has_family_column or (len(rows) > 1 and delimiter != ",")
        first_names = [at for at in columns if FIRST_NAME_HEADING.fullmatch(titles.get(at, ""))]
        likeliest = [*first_names, *named, *(at for at in columns if at not in in_capitals), *columns]
        column = likeliest[0] if is_table or len(columns) == 1 else None
    if column is None:
        people = [_split(cell, "") for row in rows for cell in row if _has_letters(cell)]
    else:
        family = next((columns[at] for at in [*named, *in_capitals] if at != column), ())
        people = [
            _split(cell, other) for cell, other in zip_longest(columns[column], family, fillvalue="") if cell
        ]
    shared = Counter(first.casefold() for first, _family in people)
    names = [
        f"{first} {last[0]}." if last and shared[first.casefold()] > 1 else first for first, last in people
    ]
    others = [] if column is None and len(rows) == 1 else [at for at in columns if at != column]
    return Reading(names, [(at, next(filter(None, columns[at]))) for at in others])


def _rows(text: str, delimiter: str) -> list[list[str]]:
    lines = io.StringIO(unicodedata.normalize("NFC", text).replace("\ufeff", ""), newline=None)
    # Line by line, so that a stray quotation mark cannot join the names after it into one.
    rows = (next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), []) for line in lines)
    cleaned = ([LIST_MARK.sub("", plain_text.one_line(cell)) for cell in row] for row in rows)
    return [row for row in cleaned if any(row)]


def _without_headings(rows: list[list[str]]) -> tuple[list[str], list[list[str]]]:
    """The headings, and the rows below them. Shorter rows above them are the list's title."""
    for at, row in enumerate(rows[:MAX_TITLE_ROWS]):
        is_heading = any(FIRST_NAME_HEADING.fullmatch(cell) or NAME_HEADING.fullmatch(cell) for cell in row)
        if is_heading and all(sum(map(bool, above)) < sum(map(bool, row)) for above in rows[:at]):
            return row, rows[at + 1 :]
    return [], rows


def _has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def _split(cell: str, beside: str) -> tuple[str, str]:
    """The first name, and the family name: the words in capitals of "DUPONT Léa", or the cell `beside`."""
    words = cell.split()
    family = [word for word in words if word.isupper() and sum(map(str.isalpha, word)) > 1]
    if family and len(family) < len(words):
        return " ".join(word for word in words if word not in family), family[0]
    return cell, beside
