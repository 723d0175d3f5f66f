"""Turns an uploaded or pasted record into clean, numbered lines."""

import codecs
import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from games.records.record import MAX_BYTES, RecordError

# Latin-1 accepts every byte, so a comment in some other encoding does not spoil a record.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]

# "\r\r\n" is what converting a Windows file to Windows line ends leaves.
_LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029")

# The zero-width space, the two direction marks and the word joiner.
_ZERO_WIDTH = "\u200b\u200e\u200f\u2060"
_ZERO_WIDTH_IN_UTF8 = re.compile("|".join(_ZERO_WIDTH).encode())
# Also the byte-order mark, the soft hyphen and DOS's end-of-file mark.
_INVISIBLE = _ZERO_WIDTH + "\ufeff\xad\x1a"

# Skips any number of blank lines and comments in one step.
_NEXT_LINE = re.compile(r"(?:\s++|#[^\n]*+)*+([^\n#]*)")


class Line(NamedTuple):
    number: int
    text: str


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes  # Here, so that an idle server does not hold it in memory.

    # The library counts zero-width characters against UTF-8, and would read a short file as Windows-1252.
    data = _ZERO_WIDTH_IN_UTF8.sub(b"", data.removeprefix(codecs.BOM_UTF8))
    # A record is not prose, so no threshold may reject an encoding for giving odd-looking text.
    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False).best()
    if match is None:
        raise RecordError("not_text", 1)
    return str(match)


def lines(data: bytes | str) -> Iterator[Line]:
    """The non-blank lines, with comments removed and runs of spaces made single."""
    if len(data if isinstance(data, bytes) else data.encode(errors="replace")) > MAX_BYTES:
        raise RecordError("too_large")
    text = decode(data) if isinstance(data, bytes) else data
    for character in _INVISIBLE:
        text = text.replace(character, "")
    for end in _LINE_ENDS:
        if end[0] in text:  # Much faster than searching for several characters.
            text = text.replace(end, "\n")
    text = text.rstrip("\0")
    if "\0" in text:
        raise RecordError("not_text", text.count("\n", 0, text.index("\0")) + 1)
    number = 1
    for found in _NEXT_LINE.finditer(text):
        number += text.count("\n", found.start(), found.end())
        if found[1]:
            yield Line(number, " ".join(found[1].split()))


def printable(text: str, length: int = 40) -> str:
    """A user's text, shortened and with unprintable characters replaced, for a page or a terminal."""
    return "".join(character if character.isprintable() else "?" for character in text[:length])
