"""The rules, on a numpy record changed in place. Seats are numbered like their colours."""

from typing import Any, Final

import numpy as np
from numba import njit

from games.bots.otrixx.boards import ACTIONS, BIT, EFFECTS, FLIP, GRID, MOVE, POWERS, power_of
from games.bots.otrixx.patterns import COUNT, FULL, HAS_LINE, OUTER_ROWS
from games.rules.otrixx import Otrixx
from games.rules.otrixx.dice import STANDARD, rolls
from games.rules.otrixx.legal import allowed
from games.rules.otrixx.material import COLOURS, FULL_POT, PAIRS
from games.rules.otrixx.position import FULL_TURNS_PER_SEAT, TURN_LIMIT

PASS: Final = len(ACTIONS)
"""Every other action is an index into `ACTIONS`."""
NONE: Final = -1

POSITION: Final = np.dtype(
    [
        *((name, "i2", (4, 9)) for name in ("own", "beneath", "reach")),
        ("occupied", "i2", 9),
        ("tiles", "i2", 4),
        ("pot", "i2", (4, 4)),
        *((name, "i2") for name in ("players", "to_win", "closed", "leader", "winners")),
        *((name, "i2") for name in ("mover", "powers", "barred", "turns", "full_turns")),
        *((name, "i1", 81) for name in ("up", "down")),
    ]
)
"""`pot` is by both colours, either way round. `winners` is a mask of seats, and 0 during play."""


def start(players: int, first: int, goal: int | None = None) -> np.ndarray:
    """An array of one position."""
    position = np.zeros(1, POSITION)
    for name in ("up", "down", "leader", "barred"):
        position[name] = NONE
    position["players"], position["mover"], position["powers"] = players, first, 1 << first
    position["to_win"] = Otrixx().with_house_rules(players, goal).start(players).tiles_to_win or 0
    for pair, count in zip(PAIRS, FULL_POT[players], strict=True):
        one, other = map(COLOURS.index, pair)
        position["pot"][0, [one, other], [other, one]] = count
    return position


def leftovers(players: int) -> np.ndarray:
    """By roll and power: the powers that using it leaves, or `NONE` if the roll does not allow it."""
    table = np.full((len(rolls(STANDARD[players])), len(POWERS)), NONE)
    # Read the answers from the real rules, in a position where every power can be used.
    waiting = Otrixx().start(players).apply("first W").apply("place e5 WP")
    for row, (roll, _) in zip(table, rolls(STANDARD[players]), strict=True):
        rolled = waiting.apply(roll)
        for power, action in {power_of(each): each for each in rolled.legal() if each != "pass"}.items():
            after = rolled.apply(action)
            row[POWERS.index(power)] = sum(1 << POWERS.index(each) for each in allowed(after)) * after.second
    return table


@njit
def legal(p: Any, powers: int) -> np.ndarray:
    """The actions that these powers allow, apart from `PASS`."""
    found, count = np.empty(PASS, np.int64), 0
    for action in range(PASS):
        power, origin, cell = EFFECTS[action, 0], EFFECTS[action, 1], EFFECTS[action, 2]
        if not powers >> power & 1 or (power != FLIP and p.occupied[GRID[cell]] & BIT[cell]):
            continue
        if power < MOVE:
            usable = p.pot[power, EFFECTS[action, 3]] > 0
        else:
            usable = p.up[origin] != NONE and origin != p.barred
        if usable:
            found[count] = action
            count += 1
    return found[:count]


@njit
def apply(p: Any, action: int, leftover: int) -> None:
    if action == PASS:
        _end_turn(p)
        return
    power, origin, cell = EFFECTS[action, 0], EFFECTS[action, 1], EFFECTS[action, 2]
    if power < MOVE:
        up, down = power, EFFECTS[action, 3]
        _add_to_pot(p, up, down, -1)
    else:
        up, down = p.up[origin], p.down[origin]
        _toggle(p, origin, up, down)
        if power == FLIP:
            up, down = down, up
            _find_reach(p, down)
    _toggle(p, cell, up, down)
    _find_reach(p, up)
    if HAS_LINE[p.own[up, GRID[cell]]]:
        _win_grid(p, GRID[cell], up)
    if leftover and not p.winners:
        p.powers, p.barred = leftover, cell
    else:
        _end_turn(p)


@njit
def best_rival(p: Any, seat: int) -> int:
    """The most tiles that another seat has."""
    best = 0
    for other in range(p.players):
        if other != seat:
            best = max(best, COUNT[p.tiles[other]])
    return best


@njit
def _add_to_pot(p: Any, one: int, other: int, change: int) -> None:
    p.pot[one, other] += change
    p.pot[other, one] += change


@njit
def _toggle(p: Any, cell: int, up: int, down: int) -> None:
    """Put this token on an empty cell, or take it off."""
    grid, bit = GRID[cell], BIT[cell]
    p.own[up, grid] ^= bit
    p.beneath[down, grid] ^= bit
    p.occupied[grid] ^= bit
    p.up[cell], p.down[cell] = (up if p.up[cell] == NONE else NONE), down


@njit
def _find_reach(p: Any, colour: int) -> None:
    for target in range(9):
        p.reach[colour, target] = 0
    for source in range(9):
        own = p.own[colour, source]
        if own:
            for target in range(9):
                p.reach[colour, target] |= OUTER_ROWS[source, own, target]


@njit
def _win_grid(p: Any, grid: int, colour: int) -> None:
    for cell in range(81):
        if GRID[cell] == grid and p.up[cell] != NONE:
            _add_to_pot(p, p.up[cell], p.down[cell], 1)
            _toggle(p, cell, p.up[cell], p.down[cell])
    for seat in range(p.players):
        _find_reach(p, seat)
    p.occupied[grid] = FULL
    p.closed |= 1 << grid
    p.tiles[colour] |= 1 << grid
    score, open_grids = COUNT[p.tiles[colour]], COUNT[FULL ^ p.closed]
    if score > best_rival(p, colour):
        p.leader = colour
    if HAS_LINE[p.tiles[colour]] or score == p.to_win:
        p.winners = 1 << colour
    elif not open_grids or COUNT[p.tiles[p.leader]] > best_rival(p, p.leader) + open_grids:
        p.winners = 1 << p.leader


@njit
def _end_turn(p: Any) -> None:
    everywhere = FULL
    for grid in range(9):
        everywhere &= p.occupied[grid]
    p.mover, p.powers, p.barred = (p.mover + 1) % p.players, 0, NONE
    p.turns += 1
    p.full_turns = p.full_turns + 1 if everywhere == FULL else 0
    if not p.winners and (p.full_turns >= FULL_TURNS_PER_SEAT * p.players or p.turns >= TURN_LIMIT):
        p.winners = (1 << p.players) - 1 if p.leader == NONE else 1 << p.leader
