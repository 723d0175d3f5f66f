"""Normal forms of names, for deciding whether two names are the same."""

import functools
import unicodedata

from confusable_homoglyphs import confusables

# Among ASCII letters and digits, only these look alike in the site's fonts.
ASCII_LOOK_ALIKES = str.maketrans("I10", "llo")

MAX_NORMALISED_LENGTH = 500
"""Longer than any name or address. Normalising a long run of accents blocks the whole process for seconds."""


def composed(name: str) -> str:
    return unicodedata.normalize("NFKC", name[:MAX_NORMALISED_LENGTH])


def fold(name: str) -> str:
    """The same for names that differ only in letter case or in how an accent is encoded."""
    return composed(composed(name).casefold())


def shape(name: str) -> str:
    """The same for names that look alike. Accents are visible, so Zoe and Zoé differ."""
    letters = "".join(map(_ascii_look_alike, unicodedata.normalize("NFKD", name[:MAX_NORMALISED_LENGTH])))
    return fold(letters.translate(ASCII_LOOK_ALIKES)).replace("rn", "m")


@functools.lru_cache(maxsize=4096)
def _ascii_look_alike(character: str) -> str:
    if character.isascii():
        return character
    similar = (entry["c"] for entry in confusables.confusables_data.get(character, ()))
    return next((other for other in similar if other.isascii() and other.isalnum()), character)
