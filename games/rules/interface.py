"""The one interface that every game implements. Events are lines of the rules' notation."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Final, NamedTuple, Protocol, Self

CHANCE: Final = "chance"

Params = Mapping[str, Any]
"""Values that JSON can hold, so that facts can be stored and translated later."""


class RulesError(Exception):
    """An event was refused. `code` names the cause and `params` gives the details."""

    def __init__(self, code: str, **params: Any) -> None:
        super().__init__(code)
        self.code = code
        self.params = params


class Unreadable(RulesError):
    """The text is not an event of this game."""


class Illegal(RulesError):
    """The event is well formed, but not allowed in this position."""


class UnknownRules(RulesError):
    """A stored match names a version of the rules that only a newer release has."""


class BadHouseRules(RulesError):
    """The game has no such goal, or cannot be played with those dice."""


Dice = tuple[tuple[str, ...], ...]
"""Each die's faces."""


class HouseRules(NamedTuple):
    """How a match differs from the rulebook's game. docs/rules/house-rules.md states them."""

    goal: int | None = None
    faces: Dice = ()


RULEBOOK: Final = HouseRules()


class Fact(NamedTuple):
    """Something that an event did. It holds no hidden information, so anyone may read it."""

    code: str
    params: Params


class Ending(NamedTuple):
    reason: str
    winners: tuple[str, ...]


class State(Protocol):
    """An immutable position. Chance takes turns like a player, so the rules need no random numbers."""

    @property
    def seats(self) -> tuple[str, ...]:
        """The colours' letters in turn order, leavers included."""

    @property
    def left(self) -> tuple[str, ...]:
        """The seats that have left."""

    @property
    def to_act(self) -> str | None:
        """A seat, `CHANCE`, or None once the match has ended."""

    @property
    def turns(self) -> int:
        """How many turns have ended."""

    @property
    def ending(self) -> Ending | None: ...

    @property
    def house(self) -> HouseRules: ...

    def legal(self) -> Sequence[str]:
        """The distinct legal events, in a fixed order. `leave` is never listed."""

    def chances(self) -> Sequence[tuple[str, int]]:
        """When chance is to act: its outcomes sorted as strings, each with a whole-number weight."""

    def leaders(self) -> tuple[str, ...]:
        """The seats that would win by the rules' own count, if the match had to end now."""

    def apply(self, event: str) -> Self:
        """The position after `event`. Raises `Unreadable` or `Illegal`."""

    def facts(self, event: str, after: Self) -> Sequence[Fact]:
        """The public facts about the legal `event`, which led from this position to `after`."""

    def view(self, seat: str | None) -> Self:
        """This position without what `seat` may not see. None is a spectator."""

    def describe(self) -> dict[str, Any]:
        """The position as plain JSON for API clients. Call it on a view."""

    def dump(self) -> dict[str, Any]:
        """JSON that `Ruleset.load` turns back into an equal state."""


class Ruleset(Hashable, Protocol):
    """One version of one game's rules, with any house rules."""

    @property
    def name(self) -> str: ...

    @property
    def version(self) -> int: ...

    @property
    def house(self) -> HouseRules: ...

    @property
    def goals(self) -> tuple[int, ...]:
        """The goals that house rules can set, shortest match first."""

    def standard_dice(self, players: int) -> Dice:
        """The dice that house rules can replace. Empty if the game has none."""

    def possible_faces(self, players: int) -> tuple[str, ...]:
        """What a face of those dice can be."""

    def favoured(self, players: int, faces: Dice) -> tuple[str, ...]:
        """The seats that these dice favour."""

    def with_house_rules(self, players: int, goal: int | None = None, faces: Dice = ()) -> "Ruleset":
        """The rules for a match of that many players. Raises `BadHouseRules`."""

    def seats(self, players: int) -> tuple[str, ...]: ...

    def start(self, players: int) -> State: ...

    def load(self, data: Any) -> State:
        """The inverse of `State.dump`. Raises `ValueError` on anything damaged."""

    def normalise(self, text: str) -> str:
        """The canonical spelling of an event typed in any letter case or spacing. Raises `Unreadable`."""

    def redact(self, events: Sequence[str], state: State, seat: str | None) -> list[str]:
        """A running match's `events`, which led to `state`, without what `seat` may not see."""


def places(seats: Sequence[str], winners: Sequence[str], left: Sequence[str]) -> dict[str, int]:
    """Winners share first place, other remaining seats second, and leavers the place after them."""
    last = 3 if any(seat not in winners and seat not in left for seat in seats) else 2
    return {seat: 1 if seat in winners else last if seat in left else 2 for seat in seats}
