"""Which characters a line that someone types may hold.

`str.isprintable` cannot decide that. It refuses the joiners that emoji and some scripts need, and every
character that is newer than the running Python.
"""

import re
import unicodedata

CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
"""Control characters, line breaks, the marks that reverse the text after them, and lone surrogates."""


def one_line(text: str) -> str:
    """Without control characters, and with single spaces."""
    return " ".join(filter(None, (CONTROL.sub("", word) for word in text.split())))


def is_blank(text: str) -> bool:
    return all(unicodedata.category(character) in ("Cf", "Zs") for character in text)
