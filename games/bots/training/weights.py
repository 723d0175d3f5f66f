"""Creating, saving and differentiating a network's weights."""

from pathlib import Path

import numpy as np

from games.bots.interface import Features, Floats
from games.bots.network import (
    COMPARISON_UNITS,
    ITEM_UNITS,
    SEAT_UNITS,
    Network,
    flat,
    layer,
    mix,
    mixers,
    ownership,
)


def untrained(like: Features, rng: np.random.Generator) -> Network:
    shapes = {
        "item": (ITEM_UNITS, len(like.items), 0.7),
        "pooled": (SEAT_UNITS, ITEM_UNITS, 0.3),
        "seat": (SEAT_UNITS, len(like.seats), 0.7),
        "compare": (COMPARISON_UNITS, 3 * SEAT_UNITS, 1.0),
        "rivalry_out": (1, COMPARISON_UNITS, 0.05),
        "seat_out": (1, SEAT_UNITS, 0.05),
        "direct_out": (1, len(like.seats), 0.0),
    }
    return Network(
        {name: rng.normal(0, k / ins**0.5, (outs, ins)) for name, (outs, ins, k) in shapes.items()}
    )


def shapes(network: Network) -> dict[str, tuple[int, ...]]:
    return {name: array.shape for name, array in network.weights.items()}


def save(network: Network, path: Path) -> None:
    """Replace the file in one step, so that an interrupted run leaves a whole one."""
    partial = path.with_name(f"{path.name}.partial")
    with partial.open("wb") as file:
        np.savez(file, allow_pickle=False, **network.weights)
    partial.replace(path)


def gradients(network: Network, features: Features, targets: Floats) -> dict[str, Floats]:
    """The gradients of the mean cross-entropy against `targets`. Each position needs its own layout."""
    w, activations = network.weights, network.forward(features)
    errors = activations.chances - targets
    # Rounding adds a tiny error common to all seats. No weight can reduce it, and Adam would scale it up
    # until the weights diverged, so it is subtracted.
    errors -= errors.mean(axis=1, keepdims=True)
    d_out = (errors / len(targets)).astype(np.float32)[None]
    d_comparison = layer(w["rivalry_out"].T, d_out) * (activations.comparison > 0)
    d_own, d_next, d_others = np.split(layer(w["compare"].T, d_comparison), 3)
    following, others = mixers(targets.shape[1])
    d_seats = layer(w["seat_out"].T, d_out) + d_own + mix(d_next, following.T) + mix(d_others, others.T)
    d_seats *= activations.seats > 0
    d_items = mix(layer(w["pooled"].T, d_seats), ownership(features).T) * (activations.items > 0)
    ends = {
        "item": (d_items, features.items),
        "pooled": (d_seats, activations.pooled),
        "seat": (d_seats, features.seats),
        "compare": (d_comparison, activations.compared),
        "rivalry_out": (d_out, activations.comparison),
        "seat_out": (d_out, activations.seats),
        "direct_out": (d_out, features.seats),
    }
    return {name: flat(after) @ flat(before).T for name, (after, before) in ends.items()}
