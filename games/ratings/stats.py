"""Applying a result to its players' statistics. Live play, rebuilds and previews all call `rate`."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import IntEnum
from typing import NamedTuple

from . import elo

TREND_MATCHES = 5


class Outcome(IntEnum):
    """Stored in the ledger. Also the index into a tally's [won, drawn, lost]."""

    WON = 0
    DRAWN = 1
    LOST = 2

    @classmethod
    def of(cls, place: int, places: Collection[int]) -> "Outcome":
        """A win is first place alone, and a draw is first place shared."""
        if place > min(places):
            return cls.LOST
        return cls.WON if list(places).count(place) == 1 else cls.DRAWN


class Result(NamedTuple):
    match_id: int
    ended_at: datetime | None
    places: dict[int, int]
    """By user id."""


class LedgerRow(NamedTuple):
    """The values of an `Entry`, without the cost of a model instance."""

    match_id: int
    user_id: int
    number: int
    before: float
    change: float
    outcome: int


@dataclass(slots=True)
class PlayerStats:
    """One player's totals over the rated matches of one game. Stored as a `Standing`."""

    rating: float = elo.START_RATING
    matches: int = 0
    recent: list[float] = field(default_factory=list)
    tally: dict[str, list[int]] = field(default_factory=dict)
    last_played: datetime | None = None

    def add(self, change: float, players: int, outcome: int, at: datetime | None) -> None:
        self.rating += change
        self.matches += 1
        self.recent = [*self.recent[1 - TREND_MATCHES :], change]
        self.tally.setdefault(str(players), [0, 0, 0])[outcome] += 1
        self.last_played = at


def rate(result: Result, stats: Mapping[int, PlayerStats]) -> list[LedgerRow]:
    """Add a result to its players' statistics, and return its ledger rows."""
    places = result.places
    seats = [elo.Participant(stats[pk].rating, stats[pk].matches, place) for pk, place in places.items()]
    rows = []
    for pk, seat, change in zip(places, seats, elo.changes(seats), strict=True):
        outcome = Outcome.of(seat.place, places.values()).value
        stats[pk].add(change, len(seats), outcome, result.ended_at)
        rows.append(LedgerRow(result.match_id, pk, seat.matches + 1, seat.rating, change, outcome))
    return rows
