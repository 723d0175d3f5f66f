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
OTHER_HEADING = re.compile(
    r"(nom|name|last name|surname|family name|[ée]l[èe]ve|pupil|student|enfant|child)s?( (de|et) .*)?",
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
    rows = _rows(text)
    # What stands above the headings is the list's title.
    start = next((at + 1 for at, row in enumerate(rows[:MAX_TITLE_ROWS]) if any(map(_is_heading, row))), 0)
    headings, rows = rows[start - 1] if start else [], rows[start:]
    if not headings and _is_one_column(text, rows):
        rows = [[cell] for row in rows for cell in row if cell]
    columns = dict(enumerate(zip_longest(*rows, fillvalue="")))
    with_words = [at for at, cells in columns.items() if any(map(_has_letters, cells))]
    if not with_words:
        return Reading([], [])
    if column not in with_words:
        headed = (
            at for at, cell in enumerate(headings) if FIRST_NAME_HEADING.fullmatch(cell) and at in with_words
        )
        # French lists write family names in capitals.
        mixed_case = (at for at in with_words if not "".join(columns[at]).isupper())
        column = next(headed, next(mixed_case, with_words[0]))
    others = [at for at in with_words if at != column]
    beside = columns[others[0]] if others else ()
    people = [
        _split(cell, other) for cell, other in zip_longest(columns[column], beside, fillvalue="") if cell
    ]
    shared = Counter(first.casefold() for first, _family in people)
    names = [
        f"{first} {family[0]}." if family and shared[first.casefold()] > 1 else first
        for first, family in people
    ]
    return Reading(names, [(at, next(filter(None, columns[at]))) for at in others])


def _rows(text: str) -> list[list[str]]:
    delimiter = next((sign for sign in "\t;" if sign in text), ",")
    lines = io.StringIO(unicodedata.normalize("NFC", text).replace("\ufeff", ""), newline=None)
    # Line by line, so that a stray quotation mark cannot join the names after it into one.
    rows = (next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), []) for line in lines)
    cleaned = ([LIST_MARK.sub("", plain_text.one_line(cell)) for cell in row] for row in rows)
    return [row for row in cleaned if any(row)]


def _is_one_column(text: str, rows: list[list[str]]) -> bool:
    """Whether every cell is a first name: a single row, or lines that list several with commas."""
    has_family_names = any(cell.isupper() for row in rows for cell in row)
    is_ragged = "\t" not in text and len({len(row) for row in rows}) > 1
    return not has_family_names and (len(rows) == 1 or is_ragged)


def _is_heading(cell: str) -> bool:
    return bool(FIRST_NAME_HEADING.fullmatch(cell) or OTHER_HEADING.fullmatch(cell))


def _has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def _split(cell: str, beside: str) -> tuple[str, str]:
    """The first name, and the family name: the words in capitals of "DUPONT Léa", or the cell `beside`."""
    words = cell.split()
    family = [word for word in words if word.isupper() and sum(map(str.isalpha, word)) > 1]
    if family and len(family) < len(words):
        return " ".join(word for word in words if word not in family), family[0]
    return cell, beside
