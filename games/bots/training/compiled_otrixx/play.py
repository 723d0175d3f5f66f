"""Plays one match of the network against itself, and measures the luck of every roll."""

from functools import cache
from random import Random
from typing import Final

import numpy as np
from numba import njit

from games.bots.interface import Floats, Ints
from games.bots.network import Network
from games.bots.otrixx.boards import EFFECTS, POWERS
from games.bots.otrixx.features import Positions, features
from games.bots.training.compiled_otrixx import rules
from games.bots.training.compiled_otrixx.judge import Weights, judge, prepare, shares
from games.bots.training.compiled_otrixx.rules import NONE, PASS
from games.bots.training.learning import EXPLORATION_RATE, Episode
from games.rules.interface import State
from games.rules.otrixx.dice import STANDARD, rolls
from games.rules.otrixx.position import TURN_LIMIT

_POWERS: Final = len(POWERS)
_SHORTLIST: Final = 24
"""How many actions of each power are considered: those that would be best after rolling only jokers."""


def self_play(network: Network, start: State, seed: str) -> Episode:
    players, rng = len(start.seats), np.random.default_rng(Random(seed).getrandbits(64))
    now = rules.start(players, int(rng.integers(players)), start.house.goal)
    played, explored, luck = _play(prepare(network, now), now, *_dice(players), rng)
    seen = features(positions(played))
    result = shares(players, int(now["winners"][0]))
    return Episode(seen.items.swapaxes(0, 1), seen.seats.swapaxes(0, 1), explored.tolist(), luck, result)


def positions(records: np.ndarray) -> Positions:
    players = int(records["players"][0])
    supply = records["pot"].sum(axis=2)[:, :players]
    return Positions(
        to_win=int(records["to_win"][0]),
        dice=STANDARD[players],
        leavers=(),
        supply=supply,
        pot=supply.sum(axis=1) // 2,
        **{name: records[name][:, :players] for name in ("own", "beneath", "tiles")},
        **{name: records[name] for name in ("occupied", "closed", "leader", "mover", "powers", "full_turns")},
    )


@cache
def _dice(players: int) -> tuple[Ints, Floats]:
    """Each roll's leftovers and probability. The roll of only jokers comes last."""
    outcomes = rolls(STANDARD[players])
    order = np.argsort([set(roll.split()) == {"roll", "joker"} for roll, _ in outcomes], kind="stable")
    weights = np.array([weight for _, weight in outcomes], np.float32)
    return rules.leftovers(players)[order], weights[order] / weights.sum()


@njit
def _play(
    w: Weights, now: np.ndarray, dice: Ints, odds: Floats, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray, Floats]:
    """Play `now` to its end. Returns what an `Episode` keeps of each position on the way."""
    p, most, count = now[0], 2 * TURN_LIMIT, 0
    played, explored = np.empty(most, now.dtype), np.zeros(most, np.bool_)
    luck = np.zeros((most, p.players), np.float32)
    while not p.winners:
        if p.powers:
            actions = rules.legal(p, p.powers)
            actions, leftovers = _allowed(actions, np.zeros(_POWERS, np.int64))
        else:
            ranked = _ranked(w, now, dice[-1])
            roll = np.searchsorted(np.cumsum(odds[:-1]), rng.random())
            outcomes = _outcomes(w, now, dice, _best_per_power(ranked, 1))
            luck[count - 1] = outcomes[roll] - odds @ outcomes
            actions, leftovers = _allowed(_best_per_power(ranked, _SHORTLIST), dice[roll])
        scores = judge(w, now, actions, leftovers)[:, p.mover]
        best = scores.argmax()
        row = rng.integers(0, len(actions)) if rng.random() < EXPLORATION_RATE and scores[best] < 1 else best
        rules.apply(p, actions[row], leftovers[row])
        played[count], explored[count] = p, row != best
        count += 1
    return played[: count - 1], explored[: count - 1], luck[: count - 1]


@njit
def _allowed(actions: Ints, leftovers: Ints) -> tuple[Ints, Ints]:
    """Those of `actions` that a roll allows, or else a pass, and what each leaves."""
    kept, left, count = np.full(len(actions) + 1, PASS), np.zeros(len(actions) + 1, np.int64), 0
    for action in actions:
        if leftovers[EFFECTS[action, 0]] != NONE:
            kept[count], left[count] = action, leftovers[EFFECTS[action, 0]]
            count += 1
    return kept[: max(count, 1)], left[: max(count, 1)]


@njit
def _ranked(w: Weights, now: np.ndarray, jokers: Ints) -> Ints:
    """Every action that some roll allows, the best first."""
    actions, leftovers = _allowed(rules.legal(now[0], (1 << _POWERS) - 1), jokers)
    ranked = actions[np.argsort(-judge(w, now, actions, leftovers)[:, now[0].mover])]
    return ranked[ranked != PASS]


@njit
def _best_per_power(ranked: Ints, width: int) -> Ints:
    """The first few actions of each power."""
    kept, seen = np.zeros(len(ranked), np.bool_), np.zeros(_POWERS, np.int64)
    for index, action in enumerate(ranked):
        seen[EFFECTS[action, 0]] += 1
        kept[index] = seen[EFFECTS[action, 0]] <= width
    return ranked[kept]


@njit
def _outcomes(w: Weights, now: np.ndarray, dice: Ints, actions: Ints) -> Floats:
    """By roll and seat: the chances after the best of `actions`."""
    room = len(dice) * (len(actions) + 1)
    tried, left, starts = np.empty(room, np.int64), np.empty(room, np.int64), [0]
    for roll in range(len(dice)):
        allowed, leftovers = _allowed(actions, dice[roll])
        for index in range(len(allowed)):
            tried[starts[-1] + index], left[starts[-1] + index] = allowed[index], leftovers[index]
        starts.append(starts[-1] + len(allowed))
    chances = judge(w, now, tried[: starts[-1]], left[: starts[-1]])
    best = [starts[i] + chances[starts[i] : starts[i + 1], now[0].mover].argmax() for i in range(len(dice))]
    return chances[np.array(best)]
