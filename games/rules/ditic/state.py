"""DiTiC as a `State` and a `Ruleset`."""

from collections.abc import Sequence
from typing import Any, Self

from games.rules.common import seats_for
from games.rules.ditic import facts, hiding, legal, notation, play, storage
from games.rules.ditic.grid import START, border
from games.rules.ditic.material import COLOURS, FULL_BAG, START_FACE
from games.rules.ditic.position import Position
from games.rules.interface import Fact, State


class DiticState(Position):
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
        return hiding.view(self, seat)

    def describe(self) -> dict[str, Any]:
        return hiding.describe(self)

    def dump(self) -> dict[str, Any]:
        return storage.dump(self)


class Ditic:
    name = "ditic"
    version = 1

    def seats(self, players: int) -> tuple[str, ...]:
        return seats_for(COLOURS, players)

    def start(self, players: int) -> DiticState:
        return DiticState(
            seats=self.seats(players),
            track={START: START_FACE},
            undersides={},
            crossings=frozenset(),
            border=border([START]),
            dice={},
            given={},
            bag=FULL_BAG,
            bag_count=sum(FULL_BAG),
        )

    def load(self, data: Any) -> DiticState:
        return DiticState(*storage.load(data))

    def normalise(self, text: str) -> str:
        return notation.normalise(text)

    def redact(self, events: Sequence[str], state: State, seat: str | None) -> list[str]:
        if not isinstance(state, DiticState):
            raise TypeError("Not a DiTiC position.")
        return hiding.redact(events, state, seat)
