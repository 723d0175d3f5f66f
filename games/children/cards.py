"""Making cards, and finding whose a card is."""

import hashlib
import secrets
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import tokens
from accounts.models import User
from config import rate_limits
from config.refusals import Forbidden, NotFound, TooMany

from .models import Card

ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
"""Without 0, 1, I, L and O, which are mistaken for one another."""
CODE_LENGTH = 10
HASH_ROUNDS = 20_000
MAX_WRONG_CODES, WRONG_CODE_SECONDS = 60, 300
"""For each network address. Right codes do not count, and QR codes work even after that many wrong ones."""


class Issued(NamedTuple):
    """A new card. It can be shown only now."""

    child: User
    code: str
    token: str

    @property
    def path(self) -> str:
        return reverse("card", args=[self.token])

    @property
    def spaced_code(self) -> str:
        return f"{self.code[:3]} {self.code[3:6]} {self.code[6:]}"


def issue(child: User, by: User | None, **fields: object) -> Issued:
    """It replaces any card that the child had."""
    card = Issued(
        child, "".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH)), secrets.token_urlsafe(16)
    )
    hashes = {"code_hash": _code_hash(card.code), "token_hash": tokens.digest(card.token)}
    Card.objects.update_or_create(user=child, defaults={**hashes, "issued_by": by, **fields})
    return card


def by_token(token: str) -> User:
    """Raises `Refusal`. A token is too long to guess, so tries are not limited."""
    child = _holder(token_hash=tokens.digest(token))
    if child is None:
        raise NotFound("no_such_card", _("This card no longer works. Ask your leader for a new one."))
    return _with_access(child)


def by_code(typed: str, address: str) -> User:
    """Raises `Refusal`. Letter case, spaces and hyphens do not matter."""
    limit = (f"card:{address}", MAX_WRONG_CODES, WRONG_CODE_SECONDS)
    # Counted first and taken back if it is right, so that tries made at the same moment are limited too.
    if wait := rate_limits.retry_after(*limit):
        message = _("Too many wrong codes. Scan the card’s QR code, or wait five minutes.")
        raise TooMany("too_many_codes", message, retry_after=wait)
    child = _holder(code_hash=_code_hash("".join(filter(str.isalnum, typed)).upper()))
    if child is None:
        raise NotFound(
            "no_such_card", _("No card has this code. Check it, or ask your leader for a new card.")
        )
    rate_limits.retry_after(*limit, hits=-1)
    return _with_access(child)


def _holder(**hashes: str) -> User | None:
    cards = Card.objects.filter(**hashes, user__kind=User.Kind.CHILD, user__is_active=True)
    card = cards.select_related("user").first()
    return card.user if card else None


def _with_access(child: User) -> User:
    if child.is_suspended:
        raise Forbidden("suspended", _("A moderator has suspended this account. Tell your leader."))
    return child


def _code_hash(code: str) -> str:
    """Slow, because a code is short. The salt is fixed, because a card is found by this hash."""
    return hashlib.pbkdf2_hmac("sha256", code.encode(), b"tessera card", HASH_ROUNDS).hex()
