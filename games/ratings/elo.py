"""Elo arithmetic for two to four seats. No database and no clock."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

START = 1500.0
SCALE = 400
K_NEW = 40
K_SETTLED = 20
NEW_MATCHES = 20
PROVISIONAL_MATCHES = 10


class Contender(NamedTuple):
    rating: float
    matches: int
    """Rated matches of this game before this one."""
    place: int


def whole(rating: float) -> int:
    """A rating as it is shown. Halves go up, where `round` would go to the even number."""
    return math.floor(rating + 0.5)


class Shown:
    """A rating's change as pages give it, for classes with `before` and `after`."""

    before: Any
    after: Any

    @property
    def shown_before(self) -> int:
        return whole(self.before)

    @property
    def shown_after(self) -> int:
        return whole(self.after)

    @property
    def shown_change(self) -> int:
        """The difference of the two ratings as shown, so that a page's numbers add up."""
        return self.shown_after - self.shown_before


def k_factor(matches: int) -> int:
    return K_NEW if matches < NEW_MATCHES else K_SETTLED


def expected(rating: float, other: float) -> float:
    return 1 / (1 + math.pow(10, (other - rating) / SCALE))


def score(place: int, other: int) -> float:
    return 1.0 if place < other else 0.5 if place == other else 0.0


def surprise(player: Contender, other: Contender) -> float:
    """How much better than expected `player` did against `other`."""
    return score(player.place, other.place) - expected(player.rating, other.rating)


def changes(seats: Sequence[Contender]) -> list[float]:
    """Each seat's change. `fsum` makes it the same to the last bit in whatever order the seats come."""
    return [
        k_factor(seat.matches)
        / (len(seats) - 1)
        * math.fsum([surprise(seat, other) for other in seats if other is not seat])
        for seat in seats
    ]
