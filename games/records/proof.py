"""Dice that anyone can recompute. docs/developers/dice.md gives the method, which must never change."""

import hashlib
import hmac
import itertools
import re
import secrets
from collections.abc import Sequence
from typing import Final

METHOD: Final = "tessera-dice-1"

SEED_PATTERN: Final = re.compile(r"\A[0-9a-f]{64}\Z")
"""Matches a seed, or its hash."""

WORD_PATTERN: Final = re.compile(r"\A[a-z0-9-]{1,64}\Z")
"""Few characters are allowed, so that a record's letter case and encoding cannot change a word."""

_RANGE: Final = 2**256


def new_seed() -> str:
    return secrets.token_hex(32)


def new_word() -> str:
    """80 random bits, in groups that are easy to compare by eye."""
    return "-".join(secrets.token_hex(2) for _ in range(5))


def clean_word(text: str) -> str:
    word = text.strip().lower()
    if not WORD_PATTERN.match(word):
        raise ValueError("A word has 1 to 64 characters: letters a to z, digits and hyphens.")
    return word


def seed_hash(seed: str) -> str:
    """The SHA-256 of the seed's 64 digits as text, so that `sha256sum` can check it."""
    return hashlib.sha256(_key(seed)).hexdigest()


def draw(seed: str, words: Sequence[str], number: int, outcomes: Sequence[tuple[str, int]]) -> str:
    """Chance event `number`, counted from 0, given the players' `words` in seat order."""
    if not outcomes or min(weight for _, weight in outcomes) < 1:
        raise ValueError("A draw needs outcomes, each with a positive weight.")
    ordered = sorted(outcomes)
    bounds = list(itertools.accumulate(weight for _, weight in ordered))
    ticket = _uniform_below(bounds[-1], seed, words, number)
    return next(event for (event, _), bound in zip(ordered, bounds, strict=True) if ticket < bound)


def _uniform_below(total: int, seed: str, words: Sequence[str], number: int) -> int:
    if not all(WORD_PATTERN.match(word) for word in words):
        raise ValueError("A word is not clean.")
    attempt = 0
    while True:
        # No word holds a comma or a colon, so different inputs never give the same message.
        message = f"{METHOD}:{','.join(words)}:{number}:{attempt}"
        value = int.from_bytes(hmac.digest(_key(seed), message.encode(), "sha256"), "big")
        # The top few values would favour the first outcomes, so they are drawn again.
        if value < _RANGE - _RANGE % total:
            return value % total
        attempt += 1


def _key(seed: str) -> bytes:
    if not SEED_PATTERN.match(seed):
        raise ValueError("A seed is 64 hexadecimal digits in lower case.")
    return seed.encode()
