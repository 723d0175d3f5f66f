"""Otrixx as a `State` and a `Ruleset`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from games.rules import stored
from games.rules.common import seats_for
from games.rules.house import check_goal, version_of
from games.rules.interface import RULEBOOK, Dice, Fact, HouseRules, State
from games.rules.otrixx import dice, facts, legal, notation, play, storage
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


@dataclass(frozen=True)
class Otrixx:
    house: HouseRules = RULEBOOK
    name = "otrixx"
    goals = (1, 2)

    @property
    def version(self) -> int:
        return version_of(self.house)

    def standard_dice(self, players: int) -> Dice:
        return dice.STANDARD[players]

    def possible_faces(self, players: int) -> tuple[str, ...]:
        return dice.possible_faces(players)

    def favoured(self, players: int, faces: Dice) -> tuple[str, ...]:
        return dice.favoured(faces, players) if faces else ()

    def with_house_rules(self, players: int, goal: int | None = None, faces: Dice = ()) -> "Otrixx":
        check_goal(goal, self.goals)
        return Otrixx(HouseRules(goal, dice.checked(faces, players)))

    def seats(self, players: int) -> tuple[str, ...]:
        return seats_for(COLOURS, players)

    def start(self, players: int) -> OtrixxState:
        return OtrixxState(self.seats(players), FULL_POT[players], house=self.house)

    def load(self, data: Any) -> OtrixxState:
        house, fields = stored.load_house(data, self)
        return OtrixxState(*storage.load(fields, house))

    def normalise(self, text: str) -> str:
        return notation.normalise(text)

    def redact(self, events: Sequence[str], state: State, seat: str | None) -> list[str]:
        return list(events)
