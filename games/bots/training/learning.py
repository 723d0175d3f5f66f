"""Learning winning chances by self-play: TD(λ) on the positions that actions lead to."""

from collections import deque
from collections.abc import Iterator, Sequence
from importlib import import_module
from random import Random
from typing import Final, NamedTuple

import numpy as np

from games.bots import Game, brain_of
from games.bots.interface import Brain, Features, Floats, Options
from games.bots.network import Network, shares
from games.bots.search import expected
from games.bots.training import weights
from games.bots.training.arena import SeededChance
from games.rules.interface import CHANCE, State

COMPILED_PLAY: Final = {"otrixx": "games.bots.training.compiled_otrixx.play"}
"""By game: a module with a faster `self_play(network, start, seed)`."""
EXPLORATION_RATE: Final = 0.06
"""The share of decisions that try an action other than the best."""
_RANDOM_EXPLORATION_SHARE: Final = 0.3
"""The share of those that are wholly random."""
_POSITIONS_PER_ROUND: Final = 4000
_POSITIONS_KEPT_PER_REPLAY: Final = 30_000
"""Multiplied by `Schedule.replays`, this is the size of the replay memory."""
_POSITIONS_PER_BATCH: Final = 256
_AVERAGING_RATE: Final = 0.004
"""How far the saved weights move towards the learner's at each step."""


class Schedule(NamedTuple):
    """A training run's settings. Each pair holds the values for the first match and the last."""

    matches: int
    warm_up: int
    """How many matches `medium` plays before the network takes over."""
    rates: tuple[float, float]
    traces: tuple[float, float]
    """TD's λ. High values learn quickly from results; low ones are less noisy."""
    player_counts: Sequence[int]
    """The numbers of players, in rotation."""
    goals: Sequence[int | None]
    """The goals, in rotation. Each lasts for one rotation of `player_counts`."""
    cancel_luck: bool
    """Whether to take the dice's noise out of the targets, at the price of judging every roll."""
    lessons: int
    """How many training passes follow each round of play. Each recomputes its targets."""
    replays: int
    """How many positions a pass trains on for each one played."""
    compiled: bool
    """Whether to play in the game's compiled code, which always cancels luck."""


class Episode(NamedTuple):
    items: Floats
    """By position, feature and item."""
    seats: Floats
    """By position, feature and seat."""
    explored: list[bool]
    luck: Floats
    """By position and seat: what the chance events that followed it gave beyond the average."""
    result: Floats

    def features(self) -> Features:
        return _features(self.items, self.seats)


def blank_network(game: Game, seed: int) -> Network:
    start = game.rules().start(2)
    opening = brain_of(game).options(start.apply(start.legal()[0]))
    return weights.untrained(opening.features(), np.random.default_rng(seed))


def train(game: Game, network: Network, schedule: Schedule, seed: int) -> Iterator[tuple[int, Network]]:
    """After each round: how many matches have been played, and a running average of the network."""
    learner, rng = _Adam(network), np.random.default_rng(seed)
    memory: deque[Episode] = deque()
    fresh = remembered = 0
    for number in range(schedule.matches):
        player_network = network if number >= schedule.warm_up else None
        rotation, index = divmod(number, len(schedule.player_counts))
        players, goal = schedule.player_counts[index], schedule.goals[rotation % len(schedule.goals)]
        start = game.rules().with_house_rules(players, goal).start(players)
        dice = f"train {seed} {number}"
        if player_network and schedule.compiled and (module := COMPILED_PLAY.get(game.rules().name)):
            memory.append(import_module(module).self_play(player_network, start, dice))
        else:
            memory.append(self_play(game, player_network, start, dice, schedule.cancel_luck))
        fresh += len(memory[-1].explored)
        if fresh < _POSITIONS_PER_ROUND and number + 1 < schedule.matches:
            continue
        remembered += fresh
        while remembered > _POSITIONS_KEPT_PER_REPLAY * schedule.replays:
            remembered -= len(memory.popleft().explored)
        done = number / schedule.matches
        rate = _geometric_between(*schedule.rates, done)
        trace = 1 - _geometric_between(1 - schedule.traces[0], 1 - schedule.traces[1], done**0.5)
        studied = max(1, len(memory) * fresh * schedule.replays // remembered)
        for _ in range(schedule.lessons):
            episodes = [memory[index] for index in rng.permutation(len(memory))[:studied]]
            for features, targets in _batches(network, episodes, trace, rng):
                learner.step(weights.gradients(network, features, targets), rate)
        fresh = 0
        yield number + 1, learner.average


def self_play(game: Game, network: Network | None, state: State, seed: str, cancel_luck: bool) -> Episode:
    brain, players = brain_of(game), len(state.seats)
    dice, rng = SeededChance(seed), Random(seed)
    items, seats, explored = [], [], []
    luck: list[Floats] = []
    while seat := state.to_act:
        if seat == CHANCE:
            event = dice.outcome(state)
            if cancel_luck and network and luck:
                outcomes = brain.outcomes(state.view(None), network.judge)
                luck[-1] += outcomes[event].chances - expected(outcomes)
            state = state.apply(event)
            continue
        options = brain.options(state.view(seat))
        features = options.features()
        column = options.seats.index(seat)
        scores = network.chances(features)[:, column] if network else options.greedy_scores()
        for row, winners in options.endings.items():
            scores[row] = np.inf if seat in winners else -np.inf
        best = int(scores.argmax())
        row = (
            _explore(options, scores, rng)
            if rng.random() < EXPLORATION_RATE and not options.endings
            else best
        )
        state = state.apply(options.actions[row])
        if not state.ending:
            items.append(_items(brain, features, row))
            seats.append(features.seats[:, row].copy())
            explored.append(row != best)
            luck.append(np.zeros(players, np.float32))
    assert state.ending
    result = shares(state.seats, state.ending.winners)
    return Episode(np.array(items), np.array(seats), explored, np.array(luck), result)


def returns(chances: Floats, episode: Episode, trace: float) -> Floats:
    """The TD(λ) target for each position: a blend of later positions' chances and the result."""
    targets = np.empty_like(chances)
    ahead = episode.result
    for index in reversed(range(len(chances))):
        # Luck is 0 on average, so taking it off leaves the mean and removes most of the noise.
        targets[index] = ahead = ahead - episode.luck[index]
        if episode.explored[index]:
            # What follows an exploratory action says nothing about the position before it.
            ahead = chances[index - 1] + episode.luck[index - 1]
        else:
            ahead = chances[index] + trace * (ahead - chances[index])
    return targets


def _geometric_between(first: float, last: float, done: float) -> float:
    """Interpolate geometrically from `first` to `last`, as `done` goes from 0 to 1."""
    return first * (last / first) ** done


def _explore(options: Options, scores: Floats, rng: Random) -> int:
    """A random verb's best action, or any of its actions, so that low-rated verbs are still tried."""
    verbs = [action.split()[0] for action in options.actions]
    verb = rng.choice(sorted(set(verbs)))
    rows = [row for row, each in enumerate(verbs) if each == verb]
    return rng.choice(rows) if rng.random() < _RANDOM_EXPLORATION_SHARE else max(rows, key=scores.__getitem__)


def _items(brain: Brain, features: Features, row: int) -> Floats:
    """One position's items, padded to the same number for every seat."""
    layout = features.items[:, features.layouts[row]]
    present = layout.any(axis=0)
    padded = np.zeros((len(layout), features.seats.shape[2], brain.max_items), np.float32)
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
        targets = [returns(network.chances(each.features()), each, trace) for each in same]
        columns = ([each.items for each in same], [each.seats for each in same], targets)
        tables[players] = [np.concatenate(column) for column in columns]
        order = rng.permutation(len(tables[players][0]))
        picks += [(players, rows) for rows in np.array_split(order, -(-len(order) // _POSITIONS_PER_BATCH))]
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
            current, average = self._network.weights[name], self.average.weights[name]
            mean, square = self._moments[name]
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            current -= rate * mean / (np.sqrt(square) + 1e-7)
            average += max(_AVERAGING_RATE, 1 / self._steps) * (current - average)
