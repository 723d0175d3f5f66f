"""Otrixx as a `State` and a `Ruleset`."""

from collections.abc import Sequence
from typing import Any, Self

from games.rules.common import seats_for
from games.rules.interface import Fact, State
from games.rules.otrixx import facts, legal, notation, play, storage
from games.rules.otrixx.material import COLOURS, FULL_POT
from games.rules.otrixx.position import Position


class OtrixxState(Position):
    __slots__ = ()

    def legal(self) -> Sequence[str]:
        return legal.legal(self)

    def chances(self) -> Sequence[tuple[str, int]]:
        return legal.chances(self)

    def apply(self, event: str) -> Self:
        return play.apply(self, event)

    def facts(self, event: str, after: Self) -> Sequence[Fact]:
        return facts.facts(self, event, after)

    def view(self, seat: str | None) -> Self:
        """Otrixx hides nothing."""
        return self

    def describe(self) -> dict[str, Any]:
        return storage.describe(self)

    def dump(self) -> dict[str, Any]:
        return storage.dump(self)


class Otrixx:
    name = "otrixx"
    version = 1

    def seats(self, players: int) -> tuple[str, ...]:
        return seats_for(COLOURS, players)

    def start(self, players: int) -> OtrixxState:
        return OtrixxState(self.seats(players), FULL_POT[players])

    def load(self, data: Any) -> OtrixxState:
        return OtrixxState(*storage.load(data))

    def normalise(self, text: str) -> str:
        return notation.normalise(text)

    def redact(self, events: Sequence[str], state: State, seat: str | None) -> list[str]:
        return list(events)
