"""The network's chances after each of a position's actions.

A feature is a row of a table, so each table is multiplied by its weights beforehand. An action changes one or
two grids, and only those are recomputed.
"""

from typing import Any, Final, NamedTuple

import numpy as np
from numba import njit
from numba.extending import register_jitable

from games.bots.interface import Floats, Ints
from games.bots.network import COMPARISON_UNITS, ITEM_UNITS, SEAT_UNITS, Network, mixers
from games.bots.otrixx import lines, traits
from games.bots.otrixx.lines import WAY_MASKS, WAYS_OF, kind_of
from games.bots.otrixx.patterns import COUNT, FULL, LINE_MASKS
from games.bots.otrixx.traits import DECISIVE, cell_counts, stake, standing, tile_keys, turn, turn_keys
from games.bots.training.compiled_otrixx import rules
from games.bots.training.compiled_otrixx.vectors import row_adder
from games.rules.otrixx.dice import STANDARD

for _shared in (kind_of, cell_counts, stake, standing, tile_keys, turn, turn_keys):
    register_jitable(_shared)

_LINES = np.array(LINE_MASKS)
_ANY_TABLES = traits.tables(2, 0, STANDARD[2], "W")
_CELL_COUNTS_START: Final = len(lines.KINDS)
_STANDINGS_START: Final = _CELL_COUNTS_START + _ANY_TABLES.cell_counts.shape[1]
_STANDING_COUNT: Final = _ANY_TABLES.standing.shape[1]

_kernel = njit(fastmath=True, error_model="numpy")
_add_item, _add_relu_item = row_adder(ITEM_UNITS), row_adder(ITEM_UNITS, relu=True)
_add_seat, _add_relu_seat = row_adder(SEAT_UNITS), row_adder(SEAT_UNITS, relu=True)
_add_relu_comparison = row_adder(COMPARISON_UNITS, relu=True)


class Weights(NamedTuple):
    """The tables are by key and unit."""

    grid: Floats
    """The kinds of line, the counts, and the standings of the seat, of the next one and of any other."""
    seat: Floats
    """All the seat's tables, one after another from `starts`."""
    direct: Floats
    starts: Ints
    pooled: Floats
    compare: Floats
    """From all seats' units to all seats' units."""
    seat_out: Floats
    rivalry_out: Floats


def prepare(network: Network, now: np.ndarray) -> Weights:
    """For the match of the position in `now`. The standard dice give every colour the same tables."""
    w, seen, players = network.weights, traits.SEEN_BY_RIVALS, int(now["players"][0])
    tables = traits.tables(players, int(now["to_win"][0]), STANDARD[players], "W")
    sizes = [len(lines.KINDS), len(tables.cell_counts), len(tables.standing), seen]
    kinds, counts, own, following, others = np.split(w["item"].T, np.cumsum(sizes))
    rivals = [following + others, others]
    standings = [tables.standing.T @ own, *(tables.standing[:seen].T @ each for each in rivals)]
    parts = np.split(np.vstack([w["seat"], w["direct_out"]]).T, np.cumsum([*map(len, tables.seat)])[:-1])
    seat = np.vstack([table.T @ part for table, part in zip(tables.seat, parts, strict=True)])
    blocks = zip(
        (np.eye(players, dtype=np.float32), *mixers(players)), np.split(w["compare"].T, 3), strict=True
    )
    arrays = (
        np.vstack([kinds, tables.cell_counts.T @ counts, *standings]),
        seat[:, :-1],
        seat[:, -1],
        np.cumsum([0, *(table.shape[1] for table in tables.seat[:-1])]),
        w["pooled"].T,
        sum(np.kron(mixer, block) for mixer, block in blocks),
        w["seat_out"][0],
        w["rivalry_out"][0],
    )
    return Weights(*map(np.ascontiguousarray, arrays))


@_kernel
def judge(w: Weights, now: np.ndarray, actions: Ints, leftovers: Ints) -> Floats:
    """By action and seat. `now` is an array of one position."""
    rows, players = len(actions), int(now[0].players)
    # A slot for each grid and seat as they are now, then one for each seat in a grid that has changed.
    items = np.empty((10 * players, ITEM_UNITS), np.float32)
    standings = np.empty(10 * players, np.int64)
    for grid in range(9):
        _read_grid(w.grid, now[0], grid, items, standings, grid * players)
    pooled = np.zeros((rows * players, ITEM_UNITS), np.float32)
    keys, winners = np.empty((rows * players, len(w.starts)), np.int64), np.empty(rows, np.int64)
    after, ways, decisive_ways = now.copy(), np.empty(players, np.int64), np.empty(players, np.int64)
    for row in range(rows):
        after[0] = now[0]
        p = after[0]
        rules.apply(p, actions[row], leftovers[row])
        winners[row] = p.winners
        for seat in range(players):
            ways[seat] = decisive_ways[seat] = 0
        for grid in range(9):
            if p.closed >> grid & 1:
                continue
            slot = grid * players
            if _differs(p, now[0], grid):
                slot = 9 * players
                _read_grid(w.grid, p, grid, items, standings, slot)
            for seat in range(players):
                worth, here = divmod(standings[slot + seat], WAY_MASKS)
                ways[seat] |= here
                decisive_ways[seat] |= here * (worth == DECISIVE)
                _add_relu_item(pooled, row * players + seat, items, slot + seat)
        for seat in range(players):
            found = _seat_keys(p, seat, ways[seat], decisive_ways[seat])
            for index in range(len(found)):
                keys[row * players + seat, index] = w.starts[index] + found[index]
    return _chances(_scores(w, pooled, keys, players).reshape(rows, players), winners)


@njit
def shares(players: int, winners: int) -> Floats:
    return ((winners >> np.arange(players) & 1) / COUNT[winners]).astype(np.float32)


@_kernel
def _differs(p: Any, q: Any, grid: int) -> bool:
    changes = p.closed ^ q.closed
    for seat in range(4):
        changes |= p.own[seat, grid] ^ q.own[seat, grid] | p.beneath[seat, grid] ^ q.beneath[seat, grid]
        changes |= (p.reach[seat, grid] ^ q.reach[seat, grid]) & ~p.occupied[grid]
    return changes != 0


@_kernel
def _read_grid(table: Floats, p: Any, grid: int, items: Floats, standings: Ints, slot: int) -> None:
    """Write each seat's item and standing, from `slot` on."""
    players, empty = int(p.players), FULL ^ p.occupied[grid]
    for seat in range(players):
        own, beneath, ways = p.own[seat, grid], p.beneath[seat, grid], 0
        for unit in range(ITEM_UNITS):
            items[slot + seat, unit] = 0
        _add_item(items, slot + seat, table, _CELL_COUNTS_START + cell_counts(own, beneath, empty))
        for line in range(8):
            kind = kind_of(_LINES[line], own, beneath, empty, p.reach[seat, grid])
            ways |= WAYS_OF[kind]
            _add_item(items, slot + seat, table, kind)
        worth = stake(p.to_win, grid, p.tiles[seat], p.closed, rules.best_rival(p, seat))
        standings[slot + seat] = standing(worth, ways)
    for seat in range(players):
        for other in range(players):
            further = min(other - seat + players * (other < seat), 2)
            _add_item(
                items,
                slot + seat,
                table,
                _STANDINGS_START + further * _STANDING_COUNT + standings[slot + other],
            )


@_kernel
def _seat_keys(p: Any, seat: int, ways: int, decisive_ways: int) -> tuple[int, ...]:
    supply = pot = 0
    for one in range(4):
        supply += p.pot[seat, one]
        for other in range(one):
            pot += p.pot[one, other]
    when = turn(seat, seat - p.mover + p.players * (seat < p.mover), p.powers)
    tiles = tile_keys(p.tiles[seat], p.closed, rules.best_rival(p, seat), seat == p.leader)
    return turn_keys(when, ways, decisive_ways, supply, pot, np.int64(p.full_turns)) + tiles


@_kernel
def _scores(w: Weights, pooled: Floats, keys: Ints, players: int) -> Floats:
    table, direct, sums = w.seat, w.direct, pooled @ w.pooled
    seats, scores = np.zeros_like(sums), np.zeros(len(sums), np.float32)
    for row in range(len(sums)):
        for index in range(keys.shape[1]):
            scores[row] += direct[keys[row, index]]
            _add_seat(sums, row, table, keys[row, index])
        _add_relu_seat(seats, row, sums, row)
    sums = (seats.reshape(-1, players * SEAT_UNITS) @ w.compare).reshape(-1, COMPARISON_UNITS)
    comparison = np.zeros_like(sums)
    for row in range(len(sums)):
        _add_relu_comparison(comparison, row, sums, row)
    return scores + seats @ w.seat_out + comparison @ w.rivalry_out


@_kernel
def _chances(scores: Floats, winners: Ints) -> Floats:
    rows, players = scores.shape
    chances = np.empty_like(scores)
    for row in range(rows):
        if winners[row]:
            chances[row] = shares(players, winners[row])
            continue
        total = np.float32(0)
        for seat in range(players):
            chances[row, seat] = np.exp(min(scores[row, seat] - scores[row, 0], np.float32(50)))
            total += chances[row, seat]
        for seat in range(players):
            chances[row, seat] /= total
    return chances
