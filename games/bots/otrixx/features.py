"""The network's input for Otrixx positions. Its items are the open grids, once for each seat.

A change here needs new weights, and the same change in `training/compiled_otrixx/judge.py`.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from games.bots.interface import Features, Floats, Ints
from games.bots.otrixx import lines, traits
from games.bots.otrixx.boards import Boards
from games.bots.otrixx.patterns import COUNT, FULL, LINE_MASKS, outer_reach
from games.rules.interface import Dice
from games.rules.otrixx.material import COLOURS
from games.rules.otrixx.position import Position

_LINES = np.array(LINE_MASKS, np.int16)[:, None, None, None]
_GRIDS = np.arange(9)


class Positions(NamedTuple):
    """The arrays are by row, then by seat and by grid where that applies.

    Each network is trained for one number of seats, so a leaver is kept as a seat with no tiles.
    """

    to_win: int
    """As `traits.stake` takes it."""
    dice: Dice
    leavers: tuple[int, ...]
    own: Ints
    beneath: Ints
    occupied: Ints
    tiles: Ints
    """A mask of grids, like `closed`."""
    closed: Ints
    leader: Ints
    """An index into the seats, or -1."""
    supply: Ints
    pot: Ints
    mover: Ints
    powers: Ints
    full_turns: Ints


def positions(boards: Boards) -> Positions:
    view, occupied = boards.view, boards.occupied()
    tilings = np.array([_tiling(view.seats, view.left, each.tiles, each.won) for each in boards.tilings])
    tilings = tilings[boards.tiling]
    full = (occupied == FULL).all(axis=1)
    return Positions(
        to_win=view.tiles_to_win or 0,
        dice=view.dice_in_play,
        leavers=tuple(map(view.seats.index, view.left)),
        own=boards.up,
        beneath=boards.down,
        occupied=occupied,
        tiles=tilings[:, 2:],
        closed=tilings[:, 0],
        leader=tilings[:, 1],
        supply=boards.supply(),
        pot=boards.pot.sum(axis=1),
        mover=np.take(boards.colours, boards.mover),
        powers=boards.powers,
        full_turns=np.where(boards.powers > 0, view.full_turns, (view.full_turns + 1) * full),
    )


def features(at: Positions) -> Features:
    rows, seats = at.tiles.shape
    tables = [traits.tables(seats, at.to_win, at.dice, colour) for colour in COLOURS[:seats]]
    own, beneath = at.own.astype(np.int16), at.beneath.astype(np.int16)
    empty = (FULL ^ at.occupied[:, None]).astype(np.int16)
    kinds = lines.kind_of(_LINES, own, beneath, empty, outer_reach(own))
    ways = np.bitwise_or.reduce(lines.WAYS_OF.take(kinds))

    closed, scores = at.closed[:, None], COUNT[at.tiles]
    best_rival = (scores[:, None] * (1 - np.eye(seats, dtype=int))).max(axis=2)
    stakes = traits.stake(at.to_win, _GRIDS, *(each[..., None] for each in (at.tiles, closed, best_rival)))
    standings = _look_up([each.standing for each in tables], traits.standing(stakes, ways))
    seen = standings[: traits.SEEN_BY_RIVALS]
    items = np.concatenate(
        [
            (kinds[:, None] == np.arange(len(lines.KINDS), dtype=np.uint8)[:, None, None, None])
            .view(np.uint8)
            .sum(axis=0, dtype=np.uint8),
            tables[0].cell_counts.take(traits.cell_counts(own, beneath, empty), axis=1),
            standings,
            np.roll(seen, -1, axis=2),
            np.einsum("frsg->frg", seen)[:, :, None] - seen,
        ]
    )
    is_open = np.broadcast_to(closed[..., None] >> _GRIDS & 1 == 0, own.shape)
    items *= is_open.astype(np.float32)

    order = np.arange(seats)
    turn = traits.turn(order, (order - at.mover[:, None]) % seats, at.powers[:, None])
    threats = [np.bitwise_or.reduce(each, axis=2) for each in (ways, ways * (stakes == traits.DECISIVE))]
    keys = np.broadcast_arrays(
        *traits.turn_keys(turn, threats[0], threats[1], at.supply, at.pot[:, None], at.full_turns[:, None]),
        *traits.tile_keys(at.tiles, closed, best_rival, order == at.leader[:, None]),
    )
    return Features(
        items.reshape(len(items), rows, -1),
        np.repeat(order, 9),
        np.arange(rows),
        np.concatenate([_look_up([each.seat[n] for each in tables], key) for n, key in enumerate(keys)]),
        at.leavers,
    )


def _look_up(tables: Sequence[Floats], keys: Ints) -> Floats:
    """By feature, row and seat: the features of each seat's keys, from its own table."""
    return np.stack([table.take(keys[:, seat], axis=1) for seat, table in enumerate(tables)], axis=2)


@lru_cache(maxsize=4096)
def _tiling(
    seats: tuple[str, ...], left: tuple[str, ...], tiles: tuple[str, ...], won: tuple[int, ...]
) -> list[int]:
    """The closed grids, the leader, and each seat's grids."""
    position = Position(seats, (), tiles=tiles, won=won, left=left)
    leader = position.leader()
    return [
        sum(1 << grid for grid, tile in enumerate(tiles) if tile),
        seats.index(leader) if leader else -1,
        *(sum(1 << grid for grid in range(9) if tiles[grid] == seat and seat not in left) for seat in seats),
    ]
