"""A small network from features to winning chances, the same for every seat and number of seats.

Each item is read alone and a seat's items are summed. A second layer reads each seat, a third compares it
with the next seat and with the average opponent, and a softmax over the seats gives the chances.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Final, NamedTuple, Self

import numpy as np

from games.bots.interface import Features, Floats, Options

ITEM_UNITS: Final = 32
SEAT_UNITS: Final = 48
RIVALRY_UNITS: Final = 32


class _Pass(NamedTuple):
    items: Floats
    pooled: Floats
    seats: Floats
    compared: Floats
    rivalry: Floats
    chances: Floats


class Network:
    def __init__(self, weights: Mapping[str, Floats]) -> None:
        self.weights = {name: np.array(array, np.float32) for name, array in weights.items()}

    @classmethod
    def untrained(cls, like: Features, rng: np.random.Generator) -> Self:
        shapes = {
            "item": (ITEM_UNITS, len(like.items), 0.7),
            "pooled": (SEAT_UNITS, ITEM_UNITS, 0.3),
            "seat": (SEAT_UNITS, len(like.seats), 0.7),
            "compare": (RIVALRY_UNITS, 3 * SEAT_UNITS, 1.0),
            "rivalry_out": (1, RIVALRY_UNITS, 0.05),
            "seat_out": (1, SEAT_UNITS, 0.05),
            "direct_out": (1, len(like.seats), 0.0),
        }
        return cls(
            {name: rng.normal(0, k / ins**0.5, (outs, ins)) for name, (outs, ins, k) in shapes.items()}
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as stored:
            return cls(stored)

    def shapes(self) -> dict[str, tuple[int, ...]]:
        return {name: array.shape for name, array in self.weights.items()}

    def save(self, path: Path) -> None:
        """Replace the file in one step, so that an interrupted run leaves a whole one."""
        partial = path.with_name(f"{path.name}.partial")
        with partial.open("wb") as file:
            np.savez(file, allow_pickle=False, **self.weights)
        partial.replace(path)

    def chances(self, features: Features) -> Floats:
        """By position and remaining seat."""
        return self._forward(features).chances

    def judge(self, options: Options) -> Floats:
        chances = self.chances(options.features())
        for row, winners in options.endings.items():
            chances[row] = shares(options.seats, winners)
        return chances

    def gradients(self, features: Features, targets: Floats) -> dict[str, Floats]:
        """Of the mean cross-entropy against `targets`. Each position must have a layout of its own."""
        w, seen = self.weights, self._forward(features)
        errors = seen.chances - targets
        # Rounding leaves the seats' errors a tiny common part. No weight can remove it, and Adam would
        # follow it at full speed until the network broke.
        errors -= errors.mean(axis=1, keepdims=True)
        d_out = (errors / len(targets)).astype(np.float32)[None]
        d_rivalry = _layer(w["rivalry_out"].T, d_out) * (seen.rivalry > 0)
        d_own, d_next, d_others = np.split(_layer(w["compare"].T, d_rivalry), 3)
        following, others = mixers(targets.shape[1])
        d_seats = (
            _layer(w["seat_out"].T, d_out) + d_own + _mix(d_next, following.T) + _mix(d_others, others.T)
        )
        d_seats *= seen.seats > 0
        d_items = _mix(_layer(w["pooled"].T, d_seats), _ownership(features).T) * (seen.items > 0)
        ends = {
            "item": (d_items, features.items),
            "pooled": (d_seats, seen.pooled),
            "seat": (d_seats, features.seats),
            "compare": (d_rivalry, seen.compared),
            "rivalry_out": (d_out, seen.rivalry),
            "seat_out": (d_out, seen.seats),
            "direct_out": (d_out, features.seats),
        }
        return {name: _flat(after) @ _flat(before).T for name, (after, before) in ends.items()}

    def _forward(self, features: Features) -> _Pass:
        w = self.weights
        items = _relu(_layer(w["item"], features.items))
        pooled = _mix(items, _ownership(features))
        seats = _layer(w["pooled"], pooled).take(features.layouts, axis=1)
        seats = _relu(seats + _layer(w["seat"], features.seats))
        compared = np.concatenate([seats, *(_mix(seats, mixer) for mixer in mixers(seats.shape[2]))])
        rivalry = _relu(_layer(w["compare"], compared))
        out = _layer(w["rivalry_out"], rivalry) + _layer(w["seat_out"], seats)
        out = (out + _layer(w["direct_out"], features.seats))[0]
        if features.leavers:
            out = np.delete(out, features.leavers, axis=1)
        odds = np.exp(out - out.max(axis=1, keepdims=True))
        return _Pass(items, pooled, seats, compared, rivalry, odds / odds.sum(axis=1, keepdims=True))


@cache
def trained(path: Path) -> Network:
    return Network.load(path)


def shares(seats: tuple[str, ...], winners: tuple[str, ...]) -> Floats:
    """The chances once a match has ended: a shared win is split."""
    return np.array([(seat in winners) / len(winners) for seat in seats], np.float32)


def _flat(array: Floats) -> Floats:
    return array.reshape(len(array), -1)


def _layer(weights: Floats, inputs: Floats) -> Floats:
    """Combine along the first axis."""
    return (weights @ _flat(inputs)).reshape(len(weights), *inputs.shape[1:])


def _mix(inputs: Floats, mixer: Floats) -> Floats:
    """Combine along the last axis."""
    units, rows, columns = inputs.shape
    return (inputs.reshape(units * rows, columns) @ mixer).reshape(units, rows, mixer.shape[1])


def _relu(array: Floats) -> Floats:
    return np.maximum(array, 0, out=array)


def _ownership(features: Features) -> Floats:
    return (features.owners[:, None] == np.arange(features.seats.shape[2])).astype(np.float32)


@cache
def mixers(seats: int) -> tuple[Floats, Floats]:
    """For `_mix`: each seat's follower, and the mean of its opponents."""
    same = np.eye(seats, dtype=np.float32)
    return np.roll(same, 1, axis=0), (1 - same) / (seats - 1)
