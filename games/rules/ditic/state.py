"""DiTiC as a `State` and a `Ruleset`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from games.rules import stored
from games.rules.common import seats_for
from games.rules.ditic import facts, hiding, legal, notation, play, storage
from games.rules.ditic.grid import START, border
from games.rules.ditic.material import COLOURS, FULL_BAG, START_FACE
from games.rules.ditic.position import Position
from games.rules.house import check_goal, version_of
from games.rules.interface import RULEBOOK, BadHouseRules, Dice, Fact, HouseRules, State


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


@dataclass(frozen=True)
class Ditic:
    house: HouseRules = RULEBOOK
    name = "ditic"
    goals = (5,)

    @property
    def version(self) -> int:
        return version_of(self.house)

    def standard_dice(self, players: int) -> Dice:
        return ()

    def possible_faces(self, players: int) -> tuple[str, ...]:
        return ()

    def favoured(self, players: int, faces: Dice) -> tuple[str, ...]:
        return ()

    def with_house_rules(self, players: int, goal: int | None = None, faces: Dice = ()) -> "Ditic":
        check_goal(goal, self.goals)
        if faces:
            raise BadHouseRules("fixed_dice")
        return Ditic(HouseRules(goal))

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
            house=self.house,
        )

    def load(self, data: Any) -> DiticState:
        house, fields = stored.load_house(data, self)
        return DiticState(*storage.load(fields, house))

    def normalise(self, text: str) -> str:
        return notation.normalise(text)

    def redact(self, events: Sequence[str], state: State, seat: str | None) -> list[str]:
        if not isinstance(state, DiticState):
            raise TypeError("Not a DiTiC position.")
        return hiding.redact(events, state, seat)
