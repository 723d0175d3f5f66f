"""The network's input for DiTiC positions. Its items are the dice. A change here needs new weights."""

from functools import cache
from typing import Final

import numpy as np

from games.bots.ditic import greedy, paths
from games.bots.ditic.spacing import FAR, Spacing
from games.bots.ditic.tracks import STAGES, Tracks
from games.bots.interface import Features, Floats, Ints
from games.rules.ditic.material import COLOURS, DICE_PER_COLOUR, FULL_BAG, MERGES
from games.rules.ditic.position import QUIET_TURNS_PER_SEAT

_VALUES: Final = np.arange(1, 6)
_STEPS = np.arange(FAR + 1)
_NEARNESS = np.array([_STEPS == 1, 0.7 ** (_STEPS - 1.0) * (_STEPS < FAR), 1 - _STEPS / FAR], np.float32)
"""Three encodings of a distance: whether it is 1, an exponential decay and a linear decay."""
_IS_VALUE = (_VALUES[:, None] == np.arange(6)).astype(np.float32)
_EXITS = np.array([[not mask, mask.bit_count() / 4] for mask in range(256)], np.float32).T
_PROSPECT_SCALE = np.array([2, 2, 1, 1, 2, 8, 8, 4], np.float32)[:, None, None]
_VALUE_COUNTER = np.array([0, *16 ** (_VALUES - 1)])
"""Summed over a seat's dice, this counts each value in four bits."""
_IN_HAND = np.array([stage.startswith(("drawing", "lifted", "flipped")) for stage in STAGES])
_UNREACHABLE: Final = 99


def features(tracks: Tracks) -> Features:
    spacing = Spacing(tracks)
    layouts, changes, toggled = paths.layouts(tracks)
    seated = spacing.owner >= 0
    items = _dice(spacing, seated, changes, paths.walks(tracks, spacing, changes, toggled))
    holdings = _value_features(spacing, len(tracks.seats), tracks.view.goal).take(tracks.change, axis=1)
    seats = np.concatenate([holdings, _turn(tracks), _prospects(tracks)], dtype=np.float32)
    return Features(items, spacing.owner[seated], layouts, seats)


def _dice(spacing: Spacing, seated: np.ndarray, changes: Ints, walks: Ints) -> Floats:
    value = spacing.value
    next_lower = spacing.nearest_own(value[:, None] == value - 1)
    much_higher = spacing.nearest_own(value[:, None] > value + 1)
    facts = [value, spacing.protected, spacing.exits, spacing.partner, spacing.attacker]
    facts += [spacing.one_three_partner, spacing.next_higher, next_lower, much_higher, spacing.target]
    table = np.concatenate([np.array(facts)[:, :, changes], walks])[:, seated].swapaxes(1, 2).copy()
    value, protected, exits = table[:3]
    kind, nearness = _IS_VALUE.take(value, axis=1), _NEARNESS.take(table[3:], axis=1)
    partner, attacker, walk = nearness[:, 0], nearness[:, 1], nearness[:, -2]
    rows = [
        kind,
        kind * partner[1],
        kind[2:] * partner[0],
        kind[2:] * walk[1],
        kind[2:] * walk[2],
        kind[:3] * attacker[0],
        nearness.reshape(3 * len(table[3:]), *value.shape),
        protected[None],
        _EXITS.take(exits, axis=1),
    ]
    return np.concatenate(rows, dtype=np.float32) * (value > 0)


def _value_features(spacing: Spacing, players: int, goal: int) -> Floats:
    """By feature, change and seat: the features that depend only on the dice's values."""
    seats = np.arange(players)
    held = _VALUE_COUNTER.take(spacing.value).T @ (spacing.owner[:, None] == seats)
    table = np.array([_value_features_of(each, goal) for each in held.ravel().tolist()]).T.reshape(
        -1, *held.shape
    )
    # Comparing these numbers is comparing the dice from high to low, as the rules do to find the winner.
    leads = held == held.max(axis=1, keepdims=True)
    return np.concatenate([table, [leads, greedy.dice_worth(spacing, seats) / 30]])


@cache
def _value_features_of(held: int, goal: int) -> Floats:
    counts = tuple(held >> 4 * index & 15 for index in range(5))
    ones, twos, threes, fours, fives = counts
    threes_needed = next(
        n for n in range(9) if _merges_to(goal, (ones, twos, threes + n, fours, fives)) < _UNREACHABLE
    )
    return np.array(
        [
            *(fives > n for n in range(2)),
            *(fours > n for n in range(3)),
            *(threes > n for n in range(3)),
            twos > 1,
            ones > 0,
            min(ones, threes) / 2,
            fives > 0 and fours > 1,
            sum(count << index for index, count in enumerate(counts)) / 32,
            sum(counts) / DICE_PER_COLOUR,
            sum(counts) >= DICE_PER_COLOUR - 1,
            *(threes_needed <= n for n in range(3)),
            threes_needed / 4,
            _merges_to(goal, (ones, twos, threes + threes_needed, fours, fives)) / 4,
        ],
        np.float32,
    )


@cache
def _merges_to(goal: int, counts: tuple[int, ...]) -> int:
    """The fewest merges that make a die of value `goal` from these numbers of 1s to 5s."""
    if counts[goal - 2] > 1:
        return 1
    fewest = _UNREACHABLE
    for (one, other), result in MERGES.items():
        left = [count - (value == one) - (value == other) for value, count in enumerate(counts, 1)]
        if one <= other and min(left) >= 0:
            left[result - 1] += 1
            fewest = min(fewest, 1 + _merges_to(goal, tuple(left)))
    return fewest


def _turn(tracks: Tracks) -> Floats:
    view, players = tracks.view, len(tracks.seats)
    wait = (np.arange(players) - tracks.mover[:, None]) % players
    stage = (np.arange(len(STAGES))[:, None] == tracks.stage)[:, :, None] & (wait == 0)
    bag = view.bag_count
    shared = [1, players == 3, players == 4, bag / sum(FULL_BAG), min(bag, 16) / 16, min(bag, 3) / 3]
    quiet = ~tracks.eventful[:, None] * (view.quiet_turns / QUIET_TURNS_PER_SEAT / len(view.seats))
    everywhere = np.ones(wait.shape, np.float32)
    rows = [
        np.multiply.outer(shared, everywhere),
        stage,
        [wait == 0, wait == 1, wait == 2, quiet * everywhere],
    ]
    return np.concatenate(rows, dtype=np.float32)


def _prospects(tracks: Tracks) -> Floats:
    colours = [COLOURS.index(seat) for seat in tracks.seats]
    prospects, hole = (each[:, colours].transpose(2, 0, 1) for each in (tracks.prospects, tracks.hole))
    moves = np.arange(len(colours)) == tracks.mover[:, None]
    flipped = (tracks.stage == STAGES.index("flipped"))[:, None]
    in_reach = np.where(flipped, hole[:4], prospects[:4] - hole[:4]) > 0
    in_hand = in_reach & moves & _IN_HAND[tracks.stage, None]
    rows = [prospects / _PROSPECT_SCALE, prospects[:3] > 0, hole[:5], in_reach & moves, in_hand]
    return np.concatenate(rows, dtype=np.float32)
