"""From a file as someone saved it to its lines."""

import codecs
import re
from collections.abc import Iterator
from typing import NamedTuple

from games.records.record import MAX_BYTES, RecordError

# UTF-32's marks come first, since one of them begins with one of UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)

# "\r\r\n" is what converting a Windows file to Windows line ends leaves.
_LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029")

# Byte-order marks, zero-width and direction marks, the soft hyphen, and DOS's end of file.
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060\xad\x1a"

# Skips any number of blank lines and comments in one step.
_NEXT_LINE = re.compile(r"(?:\s++|#[^\n]*+)*+([^\n#]*)")


class Line(NamedTuple):
    number: int
    text: str


def decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    # Without a mark, UTF-16 shows as a zero beside each Latin letter.
    if data[1::2].count(0) * 4 > len(data):
        return data.decode("utf-16-le", "replace")
    if data[::2].count(0) * 4 > len(data):
        return data.decode("utf-16-be", "replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def lines(data: bytes | str) -> Iterator[Line]:
    """The lines that say something, without comments, and with single spaces."""
    if len(data if isinstance(data, bytes) else data.encode(errors="replace")) > MAX_BYTES:
        raise RecordError("too_large")
    text = decode(data) if isinstance(data, bytes) else data
    for character in _INVISIBLE:
        text = text.replace(character, "")
    for end in _LINE_ENDS:
        text = text.replace(end, "\n")
    text = text.rstrip("\0")
    if "\0" in text:
        raise RecordError("not_text", text.count("\n", 0, text.index("\0")) + 1)
    number = 1
    for found in _NEXT_LINE.finditer(text):
        number += text.count("\n", found.start(), found.end())
        if found[1]:
            yield Line(number, " ".join(found[1].split()))


def quoted(text: str, length: int = 40) -> str:
    """Someone's text made fit to show, in a page or a terminal."""
    return "".join(character if character.isprintable() else "?" for character in text[:length])
