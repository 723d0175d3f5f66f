"""The boards that a player's actions lead to, as arrays."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from games.bots.interface import Ints
from games.bots.otrixx.patterns import BIT_OF, FULL, HAS_LINE
from games.rules.otrixx import OtrixxState
from games.rules.otrixx.board import GRID_OF
from games.rules.otrixx.legal import allowed
from games.rules.otrixx.material import COLOURS, PAIR_OF, PAIRS
from games.rules.otrixx.notation import FLIPS, MOVES, PLACES, parse
from games.rules.otrixx.position import TURN_LIMIT

POWERS: Final = (*COLOURS, "move", "flip")
"""What a die can allow. A set of them is a mask in this order."""
MOVE: Final = POWERS.index("move")
FLIP: Final = POWERS.index("flip")

_POT: Final = 81
"""The origin of a placed token: an extra cell whose bit is 0."""
GRID = np.array([*GRID_OF, 0])
BIT = np.array([*BIT_OF, 0])
_COLOUR = {colour: index for index, colour in enumerate(COLOURS)}
_PAIR = np.array([[PAIR_OF.get(up + down, 0) for down in COLOURS] for up in COLOURS])
_SHOWS = np.array([[colour in pair for colour in COLOURS] for pair in PAIRS], int)


def _effect(action: str) -> tuple[int, int, int, int]:
    """The power that an action uses, its token's origin and destination, and the colour put beneath."""
    event = parse(action)
    if event.verb == "place":
        return _COLOUR[event.words[0][0]], _POT, event.cell, _COLOUR[event.words[0][1]]
    if event.verb == "move":
        return MOVE, event.origin, event.cell, 0
    return FLIP, event.cell, event.cell, 0


ACTIONS = [*FLIPS, *(text for texts in PLACES.values() for text in texts)]
ACTIONS += [text for moves in MOVES for _, text in moves]
_ROW = {action: row for row, action in enumerate(ACTIONS)}
EFFECTS = np.array([_effect(action) for action in ACTIONS])


def power_of(action: str) -> str:
    return POWERS[EFFECTS[_ROW[action], 0]]


class Boards:
    """Each array has a row for each action. `up` and `down` hold a mask by colour and grid."""

    def __init__(
        self, view: OtrixxState, actions: Sequence[str], results: Sequence[OtrixxState] = ()
    ) -> None:
        """`results`, if given, are the positions that the actions have already led to."""
        self.view, self.actions, self.seats = view, actions, view.remaining
        self.endings: dict[int, tuple[str, ...]] = {}
        count = len(actions)
        up, down = _masks(view)
        self.up, self.down = np.tile(up, (count, 1, 1)), np.tile(down, (count, 1, 1))
        self.pot = np.tile(view.pot, (count, 1))
        self.tilings = [view]
        """A position for each distinct set of tiles. `tiling` says which one a row has."""
        self.tiling = np.zeros(count, int)
        self.mover = np.zeros(count, int)
        """Who acts next, as an index into `seats`."""
        self.powers = np.zeros(count, int)
        """What the mover's second action may be. 0 when their turn is only beginning."""
        may_end = view.full_turns_left <= 1 or view.turns + 1 >= TURN_LIMIT
        for row in range(count) if results or may_end or actions[0] == "pass" else self._apply_all():
            self._copy(row, results[row] if results else view.apply(actions[row]))

    @property
    def colours(self) -> list[int]:
        return [_COLOUR[seat] for seat in self.seats]

    def supply(self) -> Ints:
        """By row and colour: how many tokens in the pot have it."""
        return self.pot @ _SHOWS[:, : len(self.view.seats)]

    def occupied(self) -> Ints:
        """By row and grid: the cells that are not empty."""
        covered = np.array([[FULL if tile else 0 for tile in each.tiles] for each in self.tilings])
        return self.up.sum(axis=1) | covered[self.tiling]

    def _apply_all(self) -> list[int]:
        """Make all the actions at once. Returns the rows that win a grid, which the rules must apply."""
        power, origin, cell, beneath = EFFECTS[[_ROW[action] for action in self.actions]].T
        tokens = [(_COLOUR[token[0]], _COLOUR[token[1]]) if token else (0, 0) for token in self.view.cells]
        was_up, was_down = np.array([*tokens, (0, 0)])[origin].T
        placed, flipped = power < MOVE, power == FLIP
        up = np.where(placed, power, np.where(flipped, was_down, was_up))
        down = np.where(placed, beneath, np.where(flipped, was_up, was_down))
        rows = np.arange(len(power))
        for masks, before, after in ((self.up, was_up, up), (self.down, was_down, down)):
            masks[rows, before, GRID[origin]] ^= BIT[origin]
            masks[rows, after, GRID[cell]] |= BIT[cell]
        self.pot[rows, _PAIR[up, down]] -= placed
        wins = HAS_LINE[self.up[rows, up, GRID[cell]]]
        # Who acts next, and with what, depends only on the power used.
        for used, row in dict(zip(power[~wins].tolist(), rows[~wins].tolist(), strict=True)).items():
            self._set_next_mover(power == used, self.view.apply(self.actions[row]))
        return np.flatnonzero(wins).tolist()

    def _copy(self, row: int, after: OtrixxState) -> None:
        self.up[row], self.down[row] = _masks(after)
        self.pot[row] = after.pot
        self._set_next_mover(row, after)
        if after.tiles != self.view.tiles:
            self.tiling[row] = len(self.tilings)
            self.tilings.append(after)
        if after.ending:
            self.endings[row] = after.ending.winners

    def _set_next_mover(self, rows: int | np.ndarray, after: OtrixxState) -> None:
        self.mover[rows] = self.seats.index(after.seat)
        self.powers[rows] = sum(1 << POWERS.index(power) for power in allowed(after)) if after.second else 0


def _masks(position: OtrixxState) -> Ints:
    up, down = ([[0] * 9 for _ in position.seats] for _ in range(2))
    for cell, token in enumerate(position.cells):
        if token:
            up[_COLOUR[token[0]]][GRID_OF[cell]] |= BIT_OF[cell]
            down[_COLOUR[token[1]]][GRID_OF[cell]] |= BIT_OF[cell]
    return np.array([up, down])
