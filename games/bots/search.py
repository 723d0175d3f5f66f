"""Looking ahead over the dice. The work is bounded by counts, never by the clock, so that it repeats."""

from collections.abc import Mapping
from typing import Final

import numpy as np

from games.bots.interface import Brain, Floats, Judge, Options, Outcome
from games.bots.network import shares
from games.rules.interface import CHANCE, State

WIDTH = 6
"""How many actions are looked into."""
MARGIN = 0.04
"""An action that seems this much worse than the best is not."""
_SAME: Final = 1e-6


def remaining(view: State) -> tuple[str, ...]:
    return tuple(seat for seat in view.seats if seat not in view.left)


def shortlist(options: Options, scores: Floats, width: int) -> list[str]:
    """The actions worth a closer look, best first. The best of each kind of action has priority."""
    order = np.argsort(-scores, kind="stable")
    order = order[scores[order] >= scores[order[0]] - MARGIN]
    # Equal scores nearly always mean actions that mirror each other.
    rows = order[np.diff(scores[order], prepend=np.inf) < -_SAME].tolist()
    leaders = {options.actions[row].split()[0]: row for row in reversed(rows)}.values()
    chosen = sorted(rows, key=lambda row: row not in leaders)[:width]
    return [options.actions[row] for row in rows if row in chosen]


def look_into(brain: Brain, judge: Judge, view: State, action: str) -> Floats:
    """The chances after `action`, averaged over any roll that follows, with the best action after that."""
    return np.sum([odds * chances(brain, judge, after) for odds, after in brain.after(view, action)], axis=0)


def chances(brain: Brain, judge: Judge, view: State) -> Floats:
    """Each remaining seat's chances, if the next action is the one that seems best."""
    if view.ending:
        return shares(remaining(view), view.ending.winners)
    if view.to_act == CHANCE:
        return expected(brain.outcomes(view, judge))
    options = brain.options(view)
    judged = judge(options)
    return judged[judged[:, options.seats.index(view.to_act or "")].argmax()]


def expected(outcomes: Mapping[str, Outcome]) -> Floats:
    return np.sum([odds * each for odds, each in outcomes.values()], axis=0)
