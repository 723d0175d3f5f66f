"""Plays a position to its end with the network's first choice. Only for one die: two or three players."""

from functools import cache, lru_cache

import numpy as np
from numba import njit

from games.bots.interface import Ints
from games.bots.network import trained
from games.bots.otrixx.boards import BIT, GRID, POWERS
from games.bots.otrixx.brain import BRAIN
from games.bots.otrixx.patterns import FULL, outer_reach
from games.bots.training.compiled_otrixx import rules
from games.bots.training.compiled_otrixx.judge import Weights, judge, prepare, shares
from games.rules.otrixx import OtrixxState
from games.rules.otrixx.dice import STANDARD, powers
from games.rules.otrixx.material import TOKENS


def play_out(state: OtrixxState, seat: str, seed: int) -> float:
    """`seat`'s share of the win, from a position before a roll. Equal seeds roll the same faces."""
    players, now = len(state.seats), record(state).copy()
    _play(*_tables(players), now, seed)
    return float(shares(players, int(now["winners"][0]))[state.seats.index(seat)])


@lru_cache(maxsize=16)
def record(state: OtrixxState) -> np.ndarray:
    """A position before a roll, as `rules` holds it."""
    number = state.seats.index
    now = rules.start(len(state.seats), number(state.seat))
    p = now[0]
    p["powers"], p["turns"], p["full_turns"] = 0, state.turns, state.full_turns
    for cell, token in enumerate(state.cells):
        if token:
            up, down = p["up"][cell], p["down"][cell] = number(token[0]), number(token[1])
            for masks in (p["own"][up], p["beneath"][down], p["occupied"]):
                masks[GRID[cell]] |= BIT[cell]
    p["reach"] = outer_reach(p["own"])
    for grid in state.won:
        p["occupied"][grid] = FULL
        p["closed"] |= 1 << grid
        p["tiles"][number(state.tiles[grid])] |= 1 << grid
    for token in TOKENS:
        if set(token) <= set(state.seats):
            p["pot"][number(token[0]), number(token[1])] = state.in_pot(token)
    if leader := state.leader():
        p["leader"] = number(leader)
    return now


@cache
def _tables(players: int) -> tuple[Weights, Ints]:
    """The network, and the powers that each face of the die gives."""
    (die,) = STANDARD[players]
    faces = [sum(1 << POWERS.index(power) for power in powers(die, face)) for face in die]
    return prepare(trained(BRAIN.weights(players)), rules.start(players, 0)), np.array(faces)


@njit
def _play(w: Weights, faces: Ints, now: np.ndarray, seed: int) -> None:
    np.random.seed(seed)
    p = now[0]
    while not p.winners:
        actions = rules.legal(p, faces[np.random.randint(len(faces))])
        if len(actions):
            scores = judge(w, now, actions, np.zeros_like(actions))[:, p.mover]
            rules.apply(p, actions[scores.argmax()], 0)
        else:
            rules.apply(p, rules.PASS, 0)
