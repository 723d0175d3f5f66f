"""Elo arithmetic for two to four seats. No database and no clock."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

START_RATING = 1500.0
SCALE = 400
K_NEW = 40
K_SETTLED = 20
NEW_MATCHES = 20
PROVISIONAL_MATCHES = 10


class Participant(NamedTuple):
    rating: float
    matches: int
    """Rated matches of this game before this one."""
    place: int


def rounded(rating: float) -> int:
    """A rating as it is shown. Halves go up, where `round` would go to the even number."""
    return math.floor(rating + 0.5)


class RoundedChange:
    """A mixin that rounds a rating change for display, for classes with `before` and `after`."""

    before: Any
    after: Any

    @property
    def shown_before(self) -> int:
        return rounded(self.before)

    @property
    def shown_after(self) -> int:
        return rounded(self.after)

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


def excess_score(player: Participant, other: Participant) -> float:
    """How much better than expected `player` did against `other`."""
    return score(player.place, other.place) - expected(player.rating, other.rating)


def changes(seats: Sequence[Participant]) -> list[float]:
    """Each seat's change. `fsum` makes the result exactly the same for any order of the seats."""
    return [
        k_factor(seat.matches)
        / (len(seats) - 1)
        * math.fsum([excess_score(seat, other) for other in seats if other is not seat])
        for seat in seats
    ]
