"""When two names count as one."""

import functools
import unicodedata

from confusable_homoglyphs import confusables

# Within plain letters and digits, only these pass for one another in the site's fonts.
PLAIN_TWINS = str.maketrans("I10", "llo")

LONGEST = 500
"""More than any name or address. Normalising a long run of accents stops the whole process for seconds."""


def composed(name: str) -> str:
    return unicodedata.normalize("NFKC", name[:LONGEST])


def fold(name: str) -> str:
    """The same for names that differ only in letter case or in how an accent is encoded."""
    return composed(composed(name).casefold())


def shape(name: str) -> str:
    """The same for names that look alike. Accents are visible, so Zoe and Zoé differ."""
    letters = "".join(map(_plain_twin, unicodedata.normalize("NFKD", name[:LONGEST])))
    return fold(letters.translate(PLAIN_TWINS)).replace("rn", "m")


@functools.lru_cache(maxsize=4096)
def _plain_twin(character: str) -> str:
    if character.isascii():
        return character
    twins = (twin["c"] for twin in confusables.confusables_data.get(character, ()))
    return next((twin for twin in twins if twin.isascii() and twin.isalnum()), character)
