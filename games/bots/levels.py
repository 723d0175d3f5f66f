"""How each level picks an action."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Final

import numpy as np

from games.bots import search
from games.bots.interface import Brain, Floats, Options
from games.bots.network import trained
from games.rules.interface import State

Player = Callable[[Brain, State, Random], str]

_WIN_SCORE: Final = 1000.0
_EASY_NOTICED_SHARE: Final = 0.35
"""The share of its actions that `easy` considers."""


def easy(brain: Brain, view: State, rng: Random) -> str:
    """Like `medium`, but it overlooks most actions and misjudges the rest."""
    options = brain.options(view)
    scores = _greedy(options, view).tolist()
    # The only action of its verb, such as drawing a tile, is never overlooked.
    verbs = [action.split()[0] for action in options.actions]
    noticed = [
        row for row, verb in enumerate(verbs) if rng.random() < _EASY_NOTICED_SHARE or verbs.count(verb) == 1
    ]
    seen = {row: scores[row] + rng.gauss(0, brain.easy_noise) for row in noticed or range(len(scores))}
    return options.actions[max(seen, key=seen.__getitem__)]


def medium(brain: Brain, view: State, rng: Random) -> str:
    options = brain.options(view)
    scores = _greedy(options, view)
    return options.actions[rng.choice(np.flatnonzero(scores >= scores.max() - 1e-4).tolist())]


def strong(brain: Brain, view: State, rng: Random) -> str:
    options, judge = brain.options(view), trained(brain.weights(len(view.seats))).judge
    if any(view.to_act in winners for winners in options.endings.values()):
        # Take the win now: another action's estimated chance could round to 1 and tie with it.
        return medium(brain, view, rng)
    return search.best_action(brain, judge, view, options)


def _greedy(options: Options, view: State) -> Floats:
    scores = options.greedy_scores().astype(float)
    for row, winners in options.endings.items():
        scores[row] = _WIN_SCORE + _WIN_SCORE / len(winners) if view.to_act in winners else -_WIN_SCORE
    return scores


PLAYERS: Final[Mapping[str, Player]] = {"easy": easy, "medium": medium, "strong": strong}
