"""The fields of a position, and values derived from them."""

from typing import Final, NamedTuple

from games.rules.interface import CHANCE, RULEBOOK, Dice, Ending, HouseRules
from games.rules.otrixx.board import CELL_NAMES, GRID_OF, LINES
from games.rules.otrixx.dice import STANDARD, is_same_colour_twice
from games.rules.otrixx.material import COLOURS, PAIR_OF

TURN_LIMIT: Final = 1000
FULL_TURNS_PER_SEAT: Final = 5


class Position(NamedTuple):
    seats: tuple[str, ...]
    pot: tuple[int, ...]
    """How many tokens of each of `material.PAIRS` are off the board."""
    cells: tuple[str, ...] = ("",) * 81
    """The token on each cell, or ""."""
    vacant: bytes = b"\1" * 81
    """1 for each cell that has neither token nor tile. It follows from those, and is kept for speed."""
    tiles: tuple[str, ...] = ("",) * 9
    """The colour that has won each grid, or ""."""
    won: tuple[int, ...] = ()
    """The grids in the order they were won."""
    seat: str = ""
    """Whose turn it is, also while chance rolls for them. "" until the first event."""
    roll: tuple[str, ...] = ()
    """The faces rolled this turn. Empty before the roll, and in the first turn, which has none."""
    dice: tuple[int, ...] = ()
    """Which dice of `roll` may be used now. Both can remain for a second action, which uses one."""
    second: bool = False
    """Whether this turn's first action has been made."""
    barred: int | None = None
    """The cell of the token that the second action may not touch."""
    turns: int = 0
    full_turns: int = 0
    """How many turns in a row have ended with no empty cell."""
    left: tuple[str, ...] = ()
    ending: Ending | None = None
    house: HouseRules = RULEBOOK

    @property
    def to_act(self) -> str | None:
        if self.ending:
            return None
        return self.seat if self.roll or (self.seat and not self.turns) else CHANCE

    @property
    def remaining(self) -> tuple[str, ...]:
        return tuple(seat for seat in self.seats if seat not in self.left)

    @property
    def opening(self) -> bool:
        """Whether the first token is still to be placed."""
        return not self.turns

    @property
    def dice_in_play(self) -> Dice:
        return self.house.faces or STANDARD[len(self.seats)]

    @property
    def tiles_to_win(self) -> int | None:
        """How many tiles win wherever they lie. None where the aim is a line."""
        return self.house.goal or (3 if len(self.seats) == 4 else None)

    @property
    def faces(self) -> tuple[str, ...]:
        """The faces of the dice still to use."""
        return tuple(self.roll[die] for die in self.dice)

    @property
    def two_colours(self) -> bool:
        """Whether two dice both show a colour, which gives one action at most."""
        return len(self.roll) == 2 and self.roll[0] in COLOURS and self.roll[1] in COLOURS

    @property
    def same_colour_twice(self) -> bool:
        return is_same_colour_twice(self.roll)

    @property
    def full_turns_left(self) -> int:
        """How many more turns on a full board would end the match."""
        return FULL_TURNS_PER_SEAT * len(self.seats) - self.full_turns

    def tokens(self) -> dict[str, str]:
        """The tokens on the board by the names of their cells."""
        return {CELL_NAMES[cell]: token for cell, token in enumerate(self.cells) if token}

    def in_pot(self, token: str) -> int:
        """How many tokens with these two colours the pot holds, either way up."""
        return self.pot[PAIR_OF[token]]

    def tile_over(self, cell: int) -> str:
        return self.tiles[GRID_OF[cell]]

    def score(self, colour: str) -> int:
        return self.tiles.count(colour)

    def tile_line(self, colour: str) -> tuple[int, int, int] | None:
        """Three grids in a line that `colour` has won."""
        return next((line for line in LINES if all(self.tiles[grid] == colour for grid in line)), None)

    def leader(self) -> str | None:
        """The remaining seat with the most tiles; in a tie, the first to get them. None without tiles."""
        scores = dict.fromkeys(self.remaining, 0)
        leader, best = None, 0
        for grid in self.won:
            colour = self.tiles[grid]
            if colour in scores:
                scores[colour] += 1
                if scores[colour] > best:
                    leader, best = colour, scores[colour]
        return leader

    def leaders(self) -> tuple[str, ...]:
        """Without tiles, all the remaining seats."""
        leader = self.leader()
        return (leader,) if leader else self.remaining

    def tie_break_leader(self) -> str | None:
        """The leader, when only the tie-break puts them ahead."""
        leader = self.leader()
        if leader and sum(self.score(seat) == self.score(leader) for seat in self.remaining) > 1:
            return leader
        return None
