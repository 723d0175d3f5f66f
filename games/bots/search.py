"""Searches ahead over the dice. Its limits are counts and not times, so that results are repeatable."""

from collections.abc import Mapping
from typing import Final

import numpy as np

from games.bots.interface import Brain, Floats, Ints, Judge, Options, Outcome
from games.bots.network import shares
from games.rules.interface import CHANCE, State

_SHORTLIST_MARGIN: Final = 0.04
"""An action that seems this much worse than the best is not searched."""
_SECOND_ROLL_MARGIN: Final = 0.007
"""Only actions this near to the best are searched for a second roll."""
_MAX_REPLIES: Final = 2
"""How many replies to the first roll that second search tries."""
SAME_SCORE: Final = 1e-6


def remaining(view: State) -> tuple[str, ...]:
    return tuple(seat for seat in view.seats if seat not in view.left)


def best_action(brain: Brain, judge: Judge, view: State, options: Options) -> str:
    seat, effort = options.seats.index(view.to_act or ""), brain.effort(view)
    actions = shortlist(options, judge(options)[:, seat], effort.one_roll)
    if len(actions) == 1:
        return actions[0]
    scores = {action: float(search_action(brain, judge, view, action)[seat]) for action in actions}
    actions.sort(key=lambda action: -scores[action])
    close = [
        each
        for each in actions[: effort.two_rolls]
        if scores[each] >= scores[actions[0]] - _SECOND_ROLL_MARGIN
    ]
    if len(close) < 2:
        return actions[0]
    return max(close, key=lambda action: _deeper_chances(brain, judge, view.apply(action))[seat])


def _deeper_chances(brain: Brain, judge: Judge, view: State) -> Floats:
    """Like `chances`, but the next player searches their best actions before choosing."""
    if view.ending:
        return chances(brain, judge, view)
    if view.to_act == CHANCE:
        events, weights = zip(*view.chances(), strict=True)
        return np.average([_deeper_chances(brain, judge, view.apply(event)) for event in events], 0, weights)
    options = brain.options(view)
    seat = options.seats.index(view.to_act or "")
    replies = shortlist(options, judge(options)[:, seat], _MAX_REPLIES)
    return max((search_action(brain, judge, view, reply) for reply in replies), key=lambda each: each[seat])


def shortlist(options: Options, scores: Floats, width: int) -> list[str]:
    """Up to `width` actions to search, best first. The best action of each verb has priority."""
    order = distinct_rows(scores)
    rows = order[scores[order] >= scores[order[0]] - _SHORTLIST_MARGIN].tolist()
    best_of_each_verb = {options.actions[row].split()[0]: row for row in reversed(rows)}.values()
    chosen = sorted(rows, key=lambda row: row not in best_of_each_verb)[:width]
    return [options.actions[row] for row in rows if row in chosen]


def distinct_rows(scores: Floats) -> Ints:
    """Best first, with one row for each score. Equal scores nearly always mean actions that mirror."""
    order = np.argsort(-scores, kind="stable")
    return order[np.diff(scores[order], prepend=np.inf) < -SAME_SCORE]


def search_action(brain: Brain, judge: Judge, view: State, action: str) -> Floats:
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
