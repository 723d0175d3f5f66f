"""Otrixx's `Mining`."""

from random import Random

from games.bots.otrixx.reasons import reasons
from games.bots.training.puzzles.interface import Kind, Mining
from games.rules.otrixx import OtrixxState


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


MINING = Mining(
    reasons=reasons,
    suits=suits,
    may_win=lambda action: True,
    is_idea=lambda action: action != "pass",
    play_out=play_out,
    last_events=80,
    min_gap=0.15,
    rivals=8,
    screened=300,
    looks=(100, 200, 400, 800, 1600),
    max_reason_share=0.55,
)
