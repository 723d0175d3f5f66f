"""How each level picks an action."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from random import Random
from typing import Final

import numpy as np

from games.bots import search
from games.bots.interface import Brain, Floats, Options
from games.bots.network import judge_for
from games.rules.interface import RULEBOOK, State

Player = Callable[[Brain, State, Options, Random], str]

_WIN_SCORE: Final = 1000.0
_EASY_NOTICED_SHARE: Final = 0.35
"""The share of its actions that `easy` considers."""


def choose(brain: Brain, level: str, view: State, rng: Random) -> str:
    options = brain.options(view)
    # The levels of the rulebook's game are measured without this narrowing, and overlook some threats.
    if view.house != RULEBOOK and (urgent := _wins_or_defences(brain, view, options)):
        options = brain.options(view, urgent)
    return PLAYERS[level](brain, view, options, rng)


def _wins_or_defences(brain: Brain, view: State, options: Options) -> list[str]:
    """The actions that win in this turn, or else those that remove every threat to win with one action."""
    rows = [row for row, winners in options.endings.items() if view.to_act in winners]
    going_on = np.isin(np.arange(len(options.actions)), list(options.endings), invert=True)
    if not rows:
        hopeful = np.flatnonzero(going_on & options.may_win_next()).tolist()
        afters = {row: view.apply(options.actions[row]) for row in hopeful}
        rows = [row for row, after in afters.items() if _can_win(brain.options(after), after)]
    if not rows and brain.threatened(view):
        rows = np.flatnonzero(going_on & ~options.threatened()).tolist()
    return [options.actions[row] for row in rows]


def easy(brain: Brain, view: State, options: Options, rng: Random) -> str:
    """Like `medium`, but it overlooks most actions and misjudges the rest."""
    scores = _greedy(options, view).tolist()
    noticed = _noticed(options, range(len(scores)), _EASY_NOTICED_SHARE, rng)
    seen = {row: scores[row] + rng.gauss(0, brain.easy_noise) for row in noticed or range(len(scores))}
    return options.actions[max(seen, key=seen.__getitem__)]


def medium(brain: Brain, view: State, options: Options, rng: Random) -> str:
    scores = _greedy(options, view)
    return options.actions[rng.choice(np.flatnonzero(scores >= scores.max() - 1e-4).tolist())]


def strong(brain: Brain, view: State, options: Options, rng: Random) -> str:
    if _can_win(options, view):
        # Take the win now: another action's estimated chance could round to 1 and tie with it.
        return medium(brain, view, options, rng)
    return search.best_action(brain, judge_for(brain, view), view, options)


def overlooking(level: int, brain: Brain, view: State, options: Options, rng: Random) -> str:
    """The best action by `strong`'s network, among those that it notices. It does not search.

    So that its errors look human, it never misses a win or an obvious gain, and never plays an action from
    the worse half.
    """
    if _can_win(options, view):
        return medium(brain, view, options, rng)
    chances = judge_for(brain, view)(options)
    ranked = np.argsort(-chances[:, options.seats.index(view.to_act or "")], kind="stable").tolist()
    better_half = [row for row in ranked[: len(ranked) // 2] if row not in options.endings] or ranked[:1]
    best = options.actions[better_half[0]]
    if brain.is_obvious(view, best):
        return best
    share = brain.noticed_shares[level - 1]
    noticed = _noticed(options, better_half, share, rng)
    return options.actions[noticed[0] if noticed else rng.choice(better_half)]


def _noticed(options: Options, rows: Iterable[int], share: float, rng: Random) -> list[int]:
    """The only action of its verb, such as drawing a tile, is never overlooked."""
    verbs = [action.split()[0] for action in options.actions]
    counts = Counter(verbs)
    return [row for row in rows if rng.random() < share or counts[verbs[row]] == 1]


def _can_win(options: Options, view: State) -> bool:
    return any(view.to_act in winners for winners in options.endings.values())


def _greedy(options: Options, view: State) -> Floats:
    scores = options.greedy_scores().astype(float)
    for row, winners in options.endings.items():
        scores[row] = _WIN_SCORE + _WIN_SCORE / len(winners) if view.to_act in winners else -_WIN_SCORE
    return scores


PLAYERS: Final[Mapping[str, Player]] = {
    **{str(level): partial(overlooking, level) for level in range(1, 8)},
    "8": strong,
    "easy": easy,
    "medium": medium,
    "strong": strong,
}
