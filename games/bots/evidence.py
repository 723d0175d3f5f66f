"""Whether an account agrees with level 8 more than honest players do."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from games.bots.rates import Rate, rate_of

MATCHES_COUNTED: Final = 15
"""Only the latest count, so that years of honest play cannot hide a month of cheating."""
LISTING_Z: Final = 3.3
"""Far more than the usual 1.96, because many accounts are tested, and after each of their matches."""


class Count(NamedTuple):
    agreed: int = 0
    decisions: int = 0

    @property
    def rate(self) -> Rate | None:
        return rate_of(*self) if self.decisions else None


class Counts(NamedTuple):
    close: Count
    costly: Count


class Agreement(NamedTuple):
    """One seat's decisions, each as the number of events before it."""

    real: list[int]
    """Those that matter and are not obvious."""
    close: list[int]
    """The third with the highest `agreement.Difficulty.closeness`."""
    costly: list[int]
    """The third with the highest `agreement.Difficulty.median_loss`. Pages call these "high stakes"."""
    agreed: list[int]
    """Those of `close` and `costly` at which it played as level 8 does."""

    @property
    def counts(self) -> Counts:
        kinds = (self.close, self.costly)
        return Counts(*(Count(len(set(kind) & set(self.agreed)), len(kind)) for kind in kinds))


class Usual(NamedTuple):
    """The highest rates of agreement that the honest simulated players have."""

    close: float
    costly: float


def total(matches: Iterable[Counts]) -> Counts:
    close = costly = Count()
    for each in matches:
        close = Count(close.agreed + each.close.agreed, close.decisions + each.close.decisions)
        costly = Count(costly.agreed + each.costly.agreed, costly.decisions + each.costly.decisions)
    return Counts(close, costly)


def strength(counts: Counts, usual: Usual) -> float:
    """By how much the lowest believable rate exceeds the usual one. An account above 0 is listed."""
    return max(
        (rate_of(*count, LISTING_Z).low if count.decisions else 0.0) - highest
        for count, highest in zip(counts, usual, strict=True)
    )
