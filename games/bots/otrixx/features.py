"""What the network is told of an Otrixx position. Its items are the open grids, once for each seat.

A change here needs new weights.
"""

from functools import lru_cache
from typing import Final

import numpy as np

from games.bots.interface import Features, Floats, Ints
from games.bots.otrixx import greedy, patterns
from games.bots.otrixx.boards import FLIP, MOVE, Boards
from games.bots.otrixx.patterns import COUNT, EMPTY, OWN
from games.bots.otrixx.threats import BY_FLIPPING, BY_MOVING, BY_PLACING, Threats, threats
from games.rules.otrixx.board import LINES
from games.rules.otrixx.endings import decided
from games.rules.otrixx.position import FULL_TURNS_PER_SEAT, TURN_LIMIT, Position

_CENTRE: Final = 0b000_010_000
_CORNERS: Final = 0b101_000_101
_IN_LINE = np.array([[grid in line for line in LINES] for grid in range(9)], np.float32)
_COUNT = COUNT.astype(np.float32)

_SHAPES = np.array(
    [
        COUNT[OWN] / 2,
        OWN & _CENTRE > 0,
        COUNT[OWN & _CORNERS] / 2,
        patterns.STARTS / 3,
        COUNT[patterns.GAPS] > 0,
        COUNT[patterns.GAPS] > 1,
        COUNT[patterns.BLOCKS] / 2,
        patterns.PAIRINGS > 0,
    ],
    np.float32,
)
"""By feature and pattern."""


def features(boards: Boards) -> Features:
    found = threats(boards)
    players = len(boards.seats)
    tilings = [_tiling(each.seats, each.left, each.tiles, each.won) for each in boards.tilings]
    grids, scores = (
        np.stack(each, axis=1).take(boards.tiling, axis=1) for each in zip(*tilings, strict=True)
    )
    is_open, held, gain, decisive = grids[:4]

    # A rough share of each grid for each seat shows which lines of grids are within reach.
    claims = greedy.claims(boards, found).astype(np.float32) * is_open
    weight = np.exp(3 * claims)
    share = held + is_open * weight / weight.sum(axis=1, keepdims=True) + 1e-6
    lines = np.exp(np.log(share) @ _IN_LINE) * (len(boards.view.seats) < 4)
    pull = lines @ _IN_LINE.T / share

    first = (found.wait == 0)[:, :, None]
    odds, prize = found.odds, gain / 3
    mine = [odds, claims, pull, prize, decisive, _COUNT.take(found.own) / 2]
    rivals = [(each.sum(axis=1, keepdims=True) - each) / (players - 1) for each in mine]
    urgent = [odds * prize, odds * decisive, found.at_once * prize, found.at_once * decisive]
    rest = [is_open, *mine[:5], *grids[4:], *rivals, *urgent, share, claims * prize, claims * pull]
    rest += [first * is_open, first * odds, first * odds * prize, found.at_once, *_tactics(found)]
    items = np.empty((len(_SHAPES) + len(rest), *odds.shape), np.float32)
    _SHAPES.take(found.pattern, axis=1, out=items[: len(_SHAPES)], mode="clip")
    for row, each in zip(items[len(_SHAPES) :], rest, strict=True):
        np.multiply(each, is_open, out=row)

    best = np.array([odds, *urgent]).transpose(3, 0, 1, 2).copy().max(axis=0)
    sums = [np.einsum("nsg->ns", each) / 3 for each in (share, lines, claims * gain)]
    seats = np.concatenate(
        [scores, best, best[:3] * first[:, :, 0], sums, _turn(boards, found)], dtype=np.float32
    )
    rows = np.arange(len(odds))
    return Features(items.reshape(len(items), len(rows), -1), np.repeat(np.arange(players), 9), rows, seats)


def _tactics(found: Threats) -> list[np.ndarray]:
    """What is one action from a threat, and how a threat could be carried out."""
    own, beneath, pattern = found.own, found.beneath, found.pattern
    either = patterns.pattern(own | beneath, found.occupied)
    empty, gaps, pairings = EMPTY.take(pattern), patterns.GAPS.take(pattern), patterns.PAIRINGS.take(pattern)
    return [
        *(found.ways & way > 0 for way in (BY_PLACING, BY_MOVING, BY_FLIPPING)),
        _COUNT.take(empty) / 9,
        _COUNT.take(beneath) / 2,
        _COUNT.take(found.reach & empty) / 3,
        _COUNT.take(patterns.GAPS.take(either) & ~gaps) / 2,
        patterns.HAS_LINE.take(own | beneath),
        pairings & found.reach > 0,
        pairings & patterns.INNER_REACH.take(own) > 0,
        gaps & (patterns.INNER_REACH.take(beneath) | patterns.outer_reach(beneath)) > 0,
        gaps & patterns.INNER_REACH.take(found.occupied & ~own) > 0,
    ]


def _turn(boards: Boards, found: Threats) -> list[np.ndarray]:
    view, wait = boards.view, found.wait
    left: Ints = boards.powers[:, None] * (wait == 0)
    own = 1 << np.array(boards.colours)
    supply, everywhere = boards.supply(), np.ones(wait.shape, np.float32)
    shared = [
        1,
        len(view.seats) == 3,
        len(view.seats) == 4,
        view.full_turns / FULL_TURNS_PER_SEAT / len(view.seats),
        (view.turns / TURN_LIMIT) ** 4,
        np.minimum(boards.pot.sum(axis=1, keepdims=True), 12) / 12,
        np.minimum(COUNT.take(patterns.FULL ^ found.occupied).sum(axis=2), 20) / 20,
    ]
    return [
        *(each * everywhere for each in shared),
        *(wait == turns for turns in range(3)),
        left > 0,
        *(left & power > 0 for power in (own, (1 << MOVE) - 1 - own, 1 << MOVE, 1 << FLIP)),
        supply == 0,
        np.minimum(supply, 4) / 4,
    ]


@lru_cache(maxsize=4096)
def _tiling(
    seats: tuple[str, ...], left: tuple[str, ...], tiles: tuple[str, ...], won: tuple[int, ...]
) -> tuple[Floats, Floats]:
    """What the tiles alone say: by feature, seat and grid; and by feature and seat."""
    position = Position(seats, (), tiles=tiles, won=won, left=left)
    stakes, leader = greedy.stakes(tiles, position.remaining, len(seats)), position.leader()
    grids, scores = np.zeros((6, len(stakes), 9), np.float32), []
    for index, seat in enumerate(position.remaining):
        score = position.score(seat)
        alive = [line for line in LINES if len(seats) < 4 and all(tiles[grid] in ("", seat) for grid in line)]
        held = [sum(tiles[grid] == seat for grid in line) for line in alive]
        for grid, tile in enumerate(tiles):
            if tile:
                grids[1, index, grid] = tile == seat
                continue
            after = position._replace(tiles=(*tiles[:grid], seat, *tiles[grid + 1 :]), won=(*won, grid))
            ending = decided(after)
            through = [count for line, count in zip(alive, held, strict=True) if grid in line]
            wins = bool(ending and seat in ending.winners)
            grids[:, index, grid] = (
                1,
                0,
                stakes[index, grid],
                wins,
                through.count(0) / 2,
                through.count(1) / 2,
            )
        counts = [*(score > n for n in range(4)), *(held.count(n) / 3 for n in range(3))]
        scores.append([*counts, stakes[index, 9] / 4, seat == leader, tiles.count("") / 9, len(won) > 6])
    return grids, np.array(scores, np.float32).T
