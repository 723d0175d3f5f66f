"""What a result does to its players' careers. Live play, rebuilds and previews all go through `rate`."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import IntEnum
from typing import NamedTuple

from . import elo

TREND_MATCHES = 5


class Outcome(IntEnum):
    """Stored in the ledger, and the order of a tally."""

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


class Line(NamedTuple):
    """A row of the ledger."""

    match_id: int
    user_id: int
    number: int
    before: float
    change: float
    outcome: int


@dataclass(slots=True)
class Career:
    """One player's rated matches of one game, summed up."""

    rating: float = elo.START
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


def rate(result: Result, careers: Mapping[int, Career]) -> list[Line]:
    """Add a result to its players' careers, and return its ledger rows."""
    places = result.places
    seats = [elo.Contender(careers[pk].rating, careers[pk].matches, place) for pk, place in places.items()]
    lines = []
    for pk, seat, change in zip(places, seats, elo.changes(seats), strict=True):
        outcome = Outcome.of(seat.place, places.values()).value
        careers[pk].add(change, len(seats), outcome, result.ended_at)
        lines.append(Line(result.match_id, pk, seat.matches + 1, seat.rating, change, outcome))
    return lines
