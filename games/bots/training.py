"""Learning winning chances by self-play: TD(λ) on the positions that actions lead to."""

from collections import deque
from collections.abc import Iterator
from random import Random
from typing import Final, NamedTuple

import numpy as np

from games.bots import Game, brain_of
from games.bots.arena import Dice
from games.bots.interface import Brain, Features, Floats, Options
from games.bots.network import Network, shares
from games.rules.interface import CHANCE

_TABLES: Final = (2, 2, 3, 2, 2, 4, 2, 3, 2, 2, 2, 4)
"""The numbers of players, in rotation."""
_EXPLORE: Final = 0.06
_ROUND: Final = 4000
"""How many positions are played between two lessons."""
_REPLAYS: Final = 10
"""How many positions a lesson studies for each one played."""
_MEMORY: Final = 300_000
_BATCH: Final = 256
_AVERAGING: Final = 0.004


class Schedule(NamedTuple):
    """Each pair runs from the first match to the last."""

    matches: int
    warm_up: int
    """How many matches `medium` plays before the network takes over."""
    rates: tuple[float, float]
    traces: tuple[float, float]
    """TD's λ. High values learn quickly from results; low ones are less noisy."""


class Episode(NamedTuple):
    items: Floats
    """By position, feature and item."""
    seats: Floats
    """By position, feature and seat."""
    explored: list[bool]
    result: Floats


def blank_network(game: Game, seed: int) -> Network:
    start = game.rules().start(2)
    opening = brain_of(game).options(start.apply(start.legal()[0]))
    return Network.untrained(opening.features(), np.random.default_rng(seed))


def train(game: Game, network: Network, schedule: Schedule, seed: int) -> Iterator[tuple[int, Network]]:
    """After each lesson: how many matches have been played, and a running average of the network."""
    learner, rng = _Adam(network), np.random.default_rng(seed)
    memory: deque[Episode] = deque()
    fresh = remembered = 0
    for number in range(schedule.matches):
        guide = network if number >= schedule.warm_up else None
        memory.append(self_play(game, guide, _TABLES[number % len(_TABLES)], f"train {seed} {number}"))
        fresh += len(memory[-1].explored)
        if fresh < _ROUND and number + 1 < schedule.matches:
            continue
        remembered += fresh
        while remembered > _MEMORY:
            remembered -= len(memory.popleft().explored)
        done = number / schedule.matches
        rate = schedule.rates[0] * (schedule.rates[1] / schedule.rates[0]) ** done
        trace = (
            1 - (1 - schedule.traces[0]) * ((1 - schedule.traces[1]) / (1 - schedule.traces[0])) ** done**0.5
        )
        chosen = rng.permutation(len(memory))[: max(1, len(memory) * fresh * _REPLAYS // remembered)]
        for features, targets in _batches(network, [memory[index] for index in chosen], trace, rng):
            learner.step(network.gradients(features, targets), rate)
        fresh = 0
        yield number + 1, learner.average


def self_play(game: Game, network: Network | None, players: int, seed: str) -> Episode:
    brain, state = brain_of(game), game.rules().start(players)
    dice, rng = Dice(seed), Random(seed)
    items, seats, explored = [], [], []
    while seat := state.to_act:
        if seat == CHANCE:
            state = state.apply(dice.outcome(state))
            continue
        options = brain.options(state.view(seat))
        features = options.features()
        scores = (
            network.chances(features)[:, options.seats.index(seat)] if network else options.greedy_scores()
        )
        for row, winners in options.endings.items():
            scores[row] = np.inf if seat in winners else -np.inf
        best = int(scores.argmax())
        row = _explore(options, scores, rng) if rng.random() < _EXPLORE and not options.endings else best
        state = state.apply(options.actions[row])
        if not state.ending:
            items.append(_items(brain, features, row))
            seats.append(features.seats[:, row].copy())
            explored.append(row != best)
    assert state.ending
    return Episode(np.array(items), np.array(seats), explored, shares(state.seats, state.ending.winners))


def returns(chances: Floats, episode: Episode, trace: float) -> Floats:
    """What each position's chances should have been: a blend of the later ones and the result."""
    targets = np.empty_like(chances)
    ahead = episode.result
    for index in reversed(range(len(chances))):
        targets[index] = ahead
        if episode.explored[index]:
            # What follows an experiment says nothing about the position before it.
            ahead = chances[index - 1]
        else:
            ahead = chances[index] + trace * (ahead - chances[index])
    return targets


def _explore(options: Options, scores: Floats, rng: Random) -> int:
    """Any action, or the best of some kind, so that a kind once thought poor is still tried."""
    verbs = [action.split()[0] for action in options.actions]
    verb = rng.choice(sorted(set(verbs)))
    rows = [row for row, each in enumerate(verbs) if each == verb]
    return rng.choice(rows) if rng.random() < 0.3 else max(rows, key=scores.__getitem__)


def _items(brain: Brain, features: Features, row: int) -> Floats:
    """One position's items, with the same room for every seat."""
    layout = features.items[:, features.layouts[row]]
    present = layout.any(axis=0)
    padded = np.zeros((len(layout), features.seats.shape[2], brain.most_items), np.float32)
    for seat in range(padded.shape[1]):
        own = layout[:, present & (features.owners == seat)]
        padded[:, seat, : own.shape[1]] = own
    return padded.reshape(len(layout), -1)


def _features(items: Floats, seats: Floats) -> Features:
    players = seats.shape[2]
    owners = np.repeat(np.arange(players), items.shape[2] // players)
    items, seats = (np.ascontiguousarray(array.swapaxes(0, 1)) for array in (items, seats))
    return Features(items, owners, np.arange(seats.shape[1]), seats)


def _batches(
    network: Network, episodes: list[Episode], trace: float, rng: np.random.Generator
) -> Iterator[tuple[Features, Floats]]:
    """Shuffled positions with their targets. A batch has one number of players."""
    tables, picks = {}, []
    for players in {len(episode.result) for episode in episodes}:
        same = [episode for episode in episodes if len(episode.result) == players]
        targets = [returns(network.chances(_features(each.items, each.seats)), each, trace) for each in same]
        columns = ([each.items for each in same], [each.seats for each in same], targets)
        tables[players] = [np.concatenate(column) for column in columns]
        order = rng.permutation(len(tables[players][0]))
        picks += [(players, rows) for rows in np.array_split(order, -(-len(order) // _BATCH))]
    for pick in rng.permutation(len(picks)):
        players, rows = picks[pick]
        items, seats, wanted = (column[rows] for column in tables[players])
        yield _features(items, seats), wanted


class _Adam:
    def __init__(self, network: Network) -> None:
        self._network, self._steps = network, 0
        self._moments = {name: np.zeros((2, *w.shape), np.float32) for name, w in network.weights.items()}
        self.average = Network(network.weights)

    def step(self, gradients: dict[str, Floats], rate: float) -> None:
        self._steps += 1
        rate *= (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for name, gradient in gradients.items():
            weights, average = self._network.weights[name], self.average.weights[name]
            mean, square = self._moments[name]
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            weights -= rate * mean / (np.sqrt(square) + 1e-7)
            average += max(_AVERAGING, 1 / self._steps) * (weights - average)
