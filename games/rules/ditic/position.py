"""The fields of a position, and values derived from them."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from games.rules.ditic.grid import XY
from games.rules.ditic.material import DICE_PER_COLOUR, Die
from games.rules.interface import CHANCE, RULEBOOK, Ending, HouseRules

RULEBOOK_GOAL: Final = 6
QUIET_TURNS_PER_SEAT: Final = 20

PHASES: Final = (
    "first",  # chance picks who starts
    "start",  # a turn begins: `free`, `step` or `draw`
    "main",  # the same after `free`
    "drawing",  # chance picks the tile
    "lay",  # a tile is in hand
    "roll",  # chance rolls the action die
    "offer",  # the player takes what it offers, or passes
    "second_tile",  # the second action of `double`
    "second_die",
)
CHANCE_PHASES: Final = frozenset({"first", "drawing", "roll"})


class Hand(NamedTuple):
    """The tile that is to be laid. It is not on the track meanwhile."""

    source: str
    """Why it is in hand: "drawn", "lifted" or "flipped"."""
    faces: tuple[str, ...]
    """What it may show, each rotated to begin with R. Empty in an opponent's view of a drawn tile."""
    place: XY | None = None
    """Where a lifted or flipped tile lay."""
    shown_face: str = ""
    """The face that it showed there."""
    under: str = ""
    """The face that was beneath it there. A view has it only once the tile is flipped."""


class Position(NamedTuple):
    """The mappings are shared between positions, and never changed."""

    seats: tuple[str, ...]
    track: Mapping[XY, str]
    """The face that each laid tile shows."""
    undersides: Mapping[XY, str]
    """The face beneath each tile but START, rotated to begin with R. Empty in a view."""
    crossings: frozenset[XY]
    border: tuple[XY, ...]
    """The empty places beside the track, sorted. Like the crossings, it is kept only for speed."""
    dice: Mapping[XY, Die]
    given: Mapping[XY, str]
    """The colours that each point has already given a die, in the order it did."""
    bag: tuple[int, ...] | None
    """How many of each of `material.TILES` are in the bag. None in a view."""
    bag_count: int
    phase: str = "first"
    seat: str = ""
    """Whose turn it is, also while chance acts for them. "" until the first event."""
    hand: Hand | None = None
    roll: str = ""
    """What the action die has shown this turn."""
    moved: XY | None = None
    """Where the first action of `double` left its tile or die."""
    eventful: bool = False
    """Whether this turn has seen a drawn tile laid, a merge or a capture."""
    quiet_turns: int = 0
    turns: int = 0
    left: tuple[str, ...] = ()
    ending: Ending | None = None
    house: HouseRules = RULEBOOK

    @property
    def goal(self) -> int:
        """The value of the die that wins."""
        return self.house.goal or RULEBOOK_GOAL

    @property
    def to_act(self) -> str | None:
        if self.ending:
            return None
        return CHANCE if self.phase in CHANCE_PHASES else self.seat

    @property
    def remaining(self) -> tuple[str, ...]:
        return tuple(seat for seat in self.seats if seat not in self.left)

    @property
    def quiet_turns_left(self) -> int:
        """How many more quiet turns (with no new tile, merge or capture) would end the match."""
        return QUIET_TURNS_PER_SEAT * len(self.seats) - self.quiet_turns

    def values(self, colour: str) -> tuple[int, ...]:
        """A colour's dice on the track, from high to low."""
        return tuple(sorted([value for own, value in self.dice.values() if own == colour], reverse=True))

    def reserve(self, colour: str) -> int:
        return DICE_PER_COLOUR - len(self.values(colour))

    def leaders(self) -> tuple[str, ...]:
        """The seats with the highest dice, who would win if the match ended now short of the goal."""
        best = max(map(self.values, self.remaining))
        return tuple(seat for seat in self.remaining if self.values(seat) == best)
