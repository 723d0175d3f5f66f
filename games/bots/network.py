"""A small network from features to winning chances, the same for every seat and number of seats.

Each item is read alone and a seat's items are summed. A second layer reads each seat, a third compares it
with the next seat and with the average opponent, and a softmax over the seats gives the chances.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Final, NamedTuple, Self

import numpy as np

from games.bots.interface import Brain, Features, Floats, Judge, Options
from games.rules.interface import State

ITEM_UNITS: Final = 32
SEAT_UNITS: Final = 48
COMPARISON_UNITS: Final = 32


class Activations(NamedTuple):
    items: Floats
    pooled: Floats
    seats: Floats
    compared: Floats
    comparison: Floats
    chances: Floats


class Network:
    def __init__(self, weights: Mapping[str, Floats]) -> None:
        self.weights = {name: np.array(array, np.float32) for name, array in weights.items()}

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as stored:
            return cls(stored)

    def chances(self, features: Features) -> Floats:
        """Winning chances by position and remaining seat."""
        return self.forward(features).chances

    def judge(self, options: Options) -> Floats:
        chances = self.chances(options.features())
        for row, winners in options.endings.items():
            chances[row] = shares(options.seats, winners)
        return chances

    def forward(self, features: Features) -> Activations:
        w = self.weights
        items = _relu(layer(w["item"], features.items))
        pooled = mix(items, ownership(features))
        seats = layer(w["pooled"], pooled).take(features.layouts, axis=1)
        seats = _relu(seats + layer(w["seat"], features.seats))
        compared = np.concatenate([seats, *(mix(seats, mixer) for mixer in mixers(seats.shape[2]))])
        comparison = _relu(layer(w["compare"], compared))
        out = layer(w["rivalry_out"], comparison) + layer(w["seat_out"], seats)
        out = (out + layer(w["direct_out"], features.seats))[0]
        if features.leavers:
            out = np.delete(out, features.leavers, axis=1)
        odds = np.exp(out - out.max(axis=1, keepdims=True))
        return Activations(items, pooled, seats, compared, comparison, odds / odds.sum(axis=1, keepdims=True))


@cache
def trained(path: Path) -> Network:
    return Network.load(path)


def judge_for(brain: Brain, state: State) -> Judge:
    """The network that was trained for this match's number of seats and goal."""
    return trained(brain.weights(len(state.seats), state.house.goal)).judge


def shares(seats: tuple[str, ...], winners: tuple[str, ...]) -> Floats:
    """The chances once a match has ended: a shared win is split."""
    return np.array([(seat in winners) / len(winners) for seat in seats], np.float32)


def flat(array: Floats) -> Floats:
    return array.reshape(len(array), -1)


def layer(weights: Floats, inputs: Floats) -> Floats:
    """Multiply by `weights` along the first axis."""
    return (weights @ flat(inputs)).reshape(len(weights), *inputs.shape[1:])


def mix(inputs: Floats, mixer: Floats) -> Floats:
    """Multiply by `mixer` along the last axis."""
    units, rows, columns = inputs.shape
    return (inputs.reshape(units * rows, columns) @ mixer).reshape(units, rows, mixer.shape[1])


def _relu(array: Floats) -> Floats:
    return np.maximum(array, 0, out=array)


def ownership(features: Features) -> Floats:
    return (features.owners[:, None] == np.arange(features.seats.shape[2])).astype(np.float32)


@cache
def mixers(seats: int) -> tuple[Floats, Floats]:
    """Two matrices for `mix`: one selects each seat's next seat, the other averages its opponents."""
    same = np.eye(seats, dtype=np.float32)
    return np.roll(same, 1, axis=0), (1 - same) / (seats - 1)
