"""Turns an uploaded or pasted record into clean, numbered lines."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from games import plain_text
from games.records.record import MAX_BYTES, RecordError

# Latin-1 accepts every byte, so a comment in some other encoding does not spoil a record.
_ENCODINGS = ["utf-8", "windows-1252", "latin-1"]

# "\r\r\n" is what converting a Windows file to Windows line ends leaves.
_LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029")

# A byte-order mark in pasted text, and DOS's end-of-file mark.
_FILE_MARKS = "\ufeff\x1a"

# The zero-width space, the two direction marks, the word joiner and the soft hyphen. Only names need them.
_INVISIBLE = "\u200b\u200e\u200f\u2060\xad"
_WITHOUT_INVISIBLE = str.maketrans("", "", _INVISIBLE)

# Skips any number of blank lines and comments in one step.
_NEXT_LINE = re.compile(rf"(?:[\s{_INVISIBLE}]++|#[^\n]*+)*+([^\n]*)")

# A name may hold a #, so on its line only a # that stands alone starts a comment. In a name, that is \#.
_NAME_LINE = re.compile(r"name-\w\s*:", re.IGNORECASE)
_LONE_HASH = re.compile(r"(?<!\S)#(?!\S)")
_TO_ESCAPE = re.compile(r"(?<!\S)(\\*+#)(?!\S)")
_ESCAPED = re.compile(r"(?<!\S)\\(\\*+#)(?!\S)")


class Line(NamedTuple):
    number: int
    text: str


def decode(data: bytes) -> str:
    from bs4 import UnicodeDammit  # Here, so that an idle server does not hold it in memory.

    return UnicodeDammit(data, user_encodings=_ENCODINGS).unicode_markup or ""


def lines(data: bytes | str) -> Iterator[Line]:
    """The non-blank lines, with comments removed and runs of spaces made single."""
    if len(data if isinstance(data, bytes) else data.encode(errors="replace")) > MAX_BYTES:
        raise RecordError("too_large")
    text = decode(data) if isinstance(data, bytes) else data
    for character in _FILE_MARKS:
        text = text.replace(character, "")
    for end in _LINE_ENDS:
        if end[0] in text:  # Much faster than searching for several characters.
            text = text.replace(end, "\n")
    if "\0" in text:
        raise RecordError("not_text", text.count("\n", 0, text.index("\0")) + 1)
    number = 1
    for found in _NEXT_LINE.finditer(text):
        number += text.count("\n", found.start(), found.end())
        if found[1]:
            yield Line(number, " ".join(_clean(found[1]).split()))


def _clean(line: str) -> str:
    """Without its comment, and without invisible characters unless they are inside a name."""
    visible = line.translate(_WITHOUT_INVISIBLE)
    if not _NAME_LINE.match(visible):
        return visible.partition("#")[0]
    name = " ".join(_LONE_HASH.split(line.partition(":")[2], maxsplit=1)[0].split()).strip(f" {_INVISIBLE}")
    return visible.partition(":")[0] + ": " + _ESCAPED.sub(r"\1", name)


def escape_name(name: str) -> str:
    """The name as a header holds it."""
    return _TO_ESCAPE.sub(r"\\\1", plain_text.one_line(name))


def printable(text: str, length: int = 40) -> str:
    """A user's text, shortened and with control characters replaced, for a page or a terminal."""
    return plain_text.CONTROL.sub("?", text[:length])
