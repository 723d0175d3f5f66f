"""How often each seat of a finished match played level 8's action on its hard decisions."""

from collections.abc import Callable, Sequence
from math import inf
from typing import Final, NamedTuple

import numpy as np

from games.bots import Game, brain_of, search
from games.bots.evidence import Agreement
from games.bots.interface import Brain
from games.bots.network import judge_for
from games.bots.review import MIN_STAKE
from games.rules.interface import State

_CLOSE_ACTIONS: Final = 4
_MAX_HARD_DECISIONS: Final = 30
"""Of each kind, for one seat. It bounds the work for a very long match."""


class Difficulty(NamedTuple):
    """From a first look at each action, with no search. It does not depend on what was played."""

    closeness: float
    """Higher the nearer the best few actions are to each other."""
    median_loss: float
    """What the median action loses against the best."""


class _Decision(NamedTuple):
    position: int
    view: State
    played: str
    difficulty: Difficulty


def difficulty(brain: Brain, view: State) -> Difficulty | None:
    """None if the choice hardly matters, or if a beginner would see the best action."""
    options = brain.options(view)
    scores = judge_for(brain, view)(options)[:, options.seats.index(view.to_act or "")]
    row = int(scores.argmax())
    best, verbs = options.actions[row], [action.split()[0] for action in options.actions]
    is_obvious = row in options.endings or verbs.count(verbs[row]) == 1 or brain.is_obvious(view, best)
    if is_obvious or scores[row] - scores.min() < MIN_STAKE:
        return None
    distinct = scores[search.distinct_rows(scores)]
    closeness = distinct[_CLOSE_ACTIONS - 1] - distinct[0] if len(distinct) >= _CLOSE_ACTIONS else -inf
    return Difficulty(float(closeness), float(scores[row] - np.median(scores)))


def measure(
    game: Game,
    players: int,
    events: Sequence[str],
    *,
    first_event: int = 0,
    progress: Callable[[float], object] = lambda done: None,
) -> dict[str, Agreement]:
    """By seat. Events before `first_event` are left out."""
    brain, state = brain_of(game), game.rules().start(players)
    decisions: dict[str, list[_Decision]] = {seat: [] for seat in state.seats}
    for position, event in enumerate(events):
        # `leave` is never among the legal actions.
        if position >= first_event and state.to_act in decisions and event in state.legal():
            view = state.view(state.to_act)
            if found := difficulty(brain, view):
                decisions[state.to_act].append(_Decision(position, view, event, found))
        state = state.apply(event)
        progress(0)
    return {seat: _agreement(brain, own, progress) for seat, own in decisions.items()}


def _agreement(brain: Brain, decisions: list[_Decision], progress: Callable[[float], object]) -> Agreement:
    third = min(len(decisions) // 3, _MAX_HARD_DECISIONS)
    by_closeness = sorted(decisions, key=lambda each: -each.difficulty.closeness)
    by_loss = sorted(decisions, key=lambda each: -each.difficulty.median_loss)
    close, costly = ([each.position for each in ranked[:third]] for ranked in (by_closeness, by_loss))
    agreed = []
    for each in decisions:
        if (each.position in close or each.position in costly) and _plays_as_level_8(brain, each):
            agreed.append(each.position)
        progress(0)
    return Agreement([each.position for each in decisions], close, costly, agreed)


def _plays_as_level_8(brain: Brain, decision: _Decision) -> bool:
    """An action that mirrors level 8's counts too."""
    view = decision.view
    judge, options = judge_for(brain, view), brain.options(view)
    scores = judge(options)[:, options.seats.index(view.to_act or "")]
    gaps = abs(scores - scores[options.actions.index(decision.played)])
    same = {options.actions[row] for row in np.flatnonzero(gaps <= search.SAME_SCORE).tolist()}
    # Level 8 plays only from its shortlist, so most decisions need no search.
    shortlist = search.shortlist(options, scores, brain.effort(view).one_roll)
    return not same.isdisjoint(shortlist) and search.best_action(brain, judge, view, options) in same
