"""Integer keys that describe a seat and its grids, and tables that turn each key into features.

A grid's stake is how much winning it matters. Its standing is the stake plus the ways to win it this turn.
The key functions take numbers or arrays alike, so that compiled play can share them.
A change here needs new weights.
"""

from functools import lru_cache
from itertools import product
from typing import Any, Final, NamedTuple

import numpy as np

from games.bots.interface import Floats
from games.bots.otrixx import lines
from games.bots.otrixx.boards import FLIP, MOVE
from games.bots.otrixx.lines import WAY_MASKS, WAYS, WITHOUT_PLACING
from games.bots.otrixx.patterns import COUNT, EMPTY, FULL, LINE_MASKS, OWN, TERNARY
from games.rules.interface import Dice
from games.rules.otrixx.position import FULL_TURNS_PER_SEAT

DECISIVE: Final = 20
"""The stake of a grid that would win the match. Any other is 4 × lines begun + fresh lines, at most 3."""
SEEN_BY_RIVALS: Final = 10
"""How many of a standing's features the other seats' items repeat."""

_HANDS: Final = 16
"""A hand is what a second action may do: 1 place one's own colour, 2 move, 4 flip, 8 place another."""
_TURNS: Final = _HANDS + 3
_MAX_MARGIN: Final = 3
_MAX_SUPPLY: Final = 6
_MAX_POT: Final = 12


def _tile_tables() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Three tables: each grid's stake by `to_win` and pattern of tiles; an index into the distinct
    scores by pattern; and those scores."""
    masks = np.array(LINE_MASKS)
    alive = masks & ~(OWN | EMPTY)[:, None] == 0
    held = [(alive & (COUNT[masks & OWN[:, None]] == count)).astype(np.int8) for count in range(3)]
    fresh, begun, near = (each @ (masks[:, None] >> np.arange(9) & 1).astype(np.int8) for each in held)
    by_lines = np.where(near > 0, DECISIVE, 4 * begun + np.minimum(fresh, 3))
    # Where any tiles win, it is as if every grid were in one line with those that a seat has.
    by_number = [
        np.where(COUNT[OWN] >= to_win - 1, DECISIVE, 4 * (3 - to_win + COUNT[OWN]))[:, None].repeat(9, axis=1)
        for to_win in (1, 2, 3)
    ]
    scores = np.array([COUNT[OWN], COUNT[EMPTY], *(each.sum(axis=1) for each in held)])
    _, first, index = np.unique(10 ** np.arange(5) @ scores, return_index=True, return_inverse=True)
    return np.array([by_lines, *by_number], np.int16), index, scores[:, first]


_STAKE, _SCORE, _SCORES = _tile_tables()


def cell_counts(own: Any, beneath: Any, empty: Any) -> Any:
    return COUNT[own] * 100 + COUNT[beneath] * 10 + COUNT[empty]


def stake(to_win: int, grid: Any, tiles: Any, closed: Any, best_rival: Any) -> Any:
    """What an open grid would give a seat. `tiles` and `closed` are masks of grids.

    `to_win` is how many tiles win wherever they lie, or 0 where the aim is a line.
    """
    worth = _STAKE[to_win, TERNARY[tiles] + TERNARY[closed], grid]
    return np.maximum(worth, DECISIVE * (COUNT[tiles] + 1 > best_rival + COUNT[FULL ^ closed] - 1))


def standing(stake: Any, ways: Any) -> Any:
    return stake * WAY_MASKS + ways


def turn(colour: Any, wait: Any, powers: Any) -> Any:
    """The seat's hand if it acts next, or else how many act before it."""
    hand = (powers >> colour & 1) + (powers >> MOVE & 1) * 2 + (powers >> FLIP & 1) * 4
    hand += (powers & (1 << MOVE) - 1 - (1 << colour) > 0) * 8
    return (wait == 0) * hand + (wait > 0) * (_HANDS - 1 + wait)


def turn_keys(turn: Any, ways: Any, decisive_ways: Any, supply: Any, pot: Any, full_turns: Any) -> Any:
    """`ways` are those to any grid, and `supply` counts the pot's tokens that have the seat's colour."""
    usable = WITHOUT_PLACING | (supply > 0) * (WAY_MASKS - 1)
    return (
        turn * WAY_MASKS + (ways & usable),
        turn * WAY_MASKS + (decisive_ways & usable),
        np.minimum(supply, _MAX_SUPPLY) * (_MAX_POT + 1) + np.minimum(pot, _MAX_POT),
        full_turns,
    )


def tile_keys(tiles: Any, closed: Any, best_rival: Any, leads: Any) -> Any:
    margin = np.minimum(np.maximum(COUNT[tiles] - best_rival, -_MAX_MARGIN), _MAX_MARGIN)
    return _SCORE[TERNARY[tiles] + TERNARY[closed]], (margin + _MAX_MARGIN) * 2 + leads


class Tables(NamedTuple):
    """Each is by feature and key."""

    cell_counts: Floats
    standing: Floats
    seat: tuple[Floats, ...]
    """For `turn_keys` and then `tile_keys`."""


@lru_cache(maxsize=64)
def tables(players: int, to_win: int, dice: Dice, colour: str) -> Tables:
    """For one colour, since dice may favour it."""
    odds = lines.odds(dice, colour)
    own, beneath, empty = _keys(10, 10, 10)
    supply, pot = _keys(_MAX_SUPPLY + 1, _MAX_POT + 1)
    margin, leads = _keys(2 * _MAX_MARGIN + 1, 2)
    score, open_grids, *held = _SCORES
    full_turns = np.arange(FULL_TURNS_PER_SEAT * players + 1) / FULL_TURNS_PER_SEAT / players
    threats, turns = _threat_features(odds)
    tiles = [*(score > n for n in range(4)), open_grids / 9, open_grids < 2, open_grids < 3]
    seat = (
        [*threats, *turns],
        threats,
        [supply == 0, supply == 1, supply / _MAX_SUPPLY, pot / _MAX_POT, pot == 0],
        [full_turns, full_turns**3, full_turns >= 0],
        [*tiles, *(each / 3 * (not to_win) for each in held)],
        [leads, *(margin - _MAX_MARGIN > n for n in range(-_MAX_MARGIN, _MAX_MARGIN))],
    )
    return Tables(
        np.array([own / 2, beneath / 2, empty / 9, empty == 0, empty >= 0], np.float32),
        np.array(_standings(odds), np.float32),
        tuple(np.array(table, np.float32) for table in seat),
    )


def _keys(*sizes: int) -> np.ndarray:
    """For keys that pack parts of these sizes: each part's value, by key."""
    return np.array(list(product(*map(range, sizes)))).T


def _standings(odds: Floats) -> list[np.ndarray]:
    stakes, ways = _keys(DECISIVE + 1, WAY_MASKS)
    decisive = stakes == DECISIVE
    fresh, begun = stakes % 4 / 3, stakes // 4 * ~decisive / 2
    bits, chance, under_way = [ways >> bit & 1 for bit in range(len(WAYS))], odds[ways], ways > 0
    seen = [*bits[:3], chance, under_way, fresh, begun, decisive, chance * begun, chance * decisive]
    return [*seen, *bits[3:], chance * fresh, under_way * begun, under_way * decisive]


def _threat_features(odds: Floats) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """By turn and ways: how likely the seat is to take a grid, and when it acts."""
    turns, ways = _keys(_TURNS, WAY_MASKS)
    hand, wait = turns * (turns < _HANDS), np.maximum(turns - _HANDS + 1, 0)
    chance, at_once = odds[ways], ways & hand & 0b111 > 0
    threats = [*(ways >> bit & 1 for bit in range(3)), chance, chance * (turns == 0), chance * (wait == 1)]
    when = [*(wait == n for n in range(3)), hand > 0, *(hand >> bit & 1 for bit in range(4))]
    return [*threats, at_once], when
