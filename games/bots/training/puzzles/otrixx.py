"""Otrixx's `Mining`."""

from collections.abc import Hashable
from random import Random
from typing import Final

from games.bots import Game
from games.bots.otrixx.reasons import reasons
from games.bots.training import arena
from games.bots.training.puzzles.interface import Found, Kind, Mining, Playouts, Reached
from games.rules.interface import CHANCE
from games.rules.otrixx import OtrixxState

_LAST_EVENTS: Final = 80
"""Puzzles come from the end of a match, where playouts are short."""


def positions(game: Game, kind: Kind, players: int, seed: str) -> list[Reached]:
    """For `best`, the latest comes first, as its playouts are the shortest."""
    events, _ = arena.play(game, ["medium"] * players, seed)
    state, reached = game.rules().start(players), []
    for index, event in enumerate(events):
        if index >= len(events) - _LAST_EVENTS and state.to_act != CHANCE:
            reached.append((events[:index], state))
        state = state.apply(event)
    return reached[::-1] if kind == "best" else reached


def suits(view: OtrixxState, kind: Kind) -> bool:
    # With two dice, one action is only half an idea.
    return view.score(view.seat) >= 2 if kind == "win" else len(view.seats) < 4


def play_out(view: OtrixxState, action: str, seed: str) -> float:
    # Imported here, so that `win` puzzles need no Numba.
    from games.bots.training.compiled_otrixx import playouts

    after = view.apply(action)
    if after.ending:
        return (view.seat in after.ending.winners) / len(after.ending.winners)
    return playouts.play_out(after, view.seat, Random(seed).getrandbits(32))


def quotas(found: Found) -> dict[Hashable, float]:
    return {min(map(len, found.lines)): 0.6} if found.kind == "win" else {found.reason[0]: 0.55}


PLAYOUTS = Playouts(
    play_out=play_out,
    is_idea=lambda action: action != "pass",
    min_gap=0.15,
    rivals=8,
    screened=300,
    looks=(100, 200, 400, 800, 1600),
)

MINING = Mining(
    counts={"win": 130, "best": 70},
    positions=positions,
    suits=suits,
    may_win=lambda action: True,
    reasons=reasons,
    quotas=quotas,
    playouts=PLAYOUTS,
)
