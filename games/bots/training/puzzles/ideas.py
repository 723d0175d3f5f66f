"""Estimates, by the network and the search, whether one idea stands far above all other actions."""

from typing import Final, NamedTuple

from games.bots import search
from games.bots.interface import Brain
from games.bots.network import trained
from games.bots.training.puzzles.interface import Playouts
from games.rules.interface import State

_AS_GOOD: Final = 0.03
"""An action this near to the best is an answer too."""
_MAX_ANSWERS: Final = 4
_SEARCHED: Final = 30
"""How many of the network's best actions are searched, besides the best one of each verb."""
_FIRST_GAP_SHARE: Final = 0.7
"""The share of `Playouts.min_gap` that the network must see before anything is searched."""


class Idea(NamedTuple):
    answers: list[str]
    rivals: list[str]
    """The strongest wrong actions, the best first."""
    others: list[str]
    """The next strongest."""
    gap: float


def best_idea(playouts: Playouts, brain: Brain, view: State) -> Idea | None:
    options, judge = brain.options(view), trained(brain.weights(len(view.seats))).judge
    seat = options.seats.index(view.to_act or "")
    scores = dict(zip(options.actions, judge(options)[:, seat].tolist(), strict=True))
    first = _idea(playouts, scores, _FIRST_GAP_SHARE * playouts.min_gap)
    if first is None:
        return None
    for action in _leading(_ranked(scores), _SEARCHED):
        scores[action] = float(search.search_action(brain, judge, view, action)[seat])
    return _idea(playouts, scores, playouts.min_gap)


def _idea(playouts: Playouts, scores: dict[str, float], min_gap: float) -> Idea | None:
    ranked = _ranked(scores)
    answers = [action for action in ranked if scores[action] >= scores[ranked[0]] - _AS_GOOD]
    wrong = ranked[len(answers) :]
    if not wrong or len(answers) > _MAX_ANSWERS or not all(map(playouts.is_idea, answers)):
        return None
    gap = scores[answers[-1]] - scores[wrong[0]]
    rivals = _leading(wrong, playouts.rivals)
    others = [action for action in wrong[: playouts.screened] if action not in rivals]
    return Idea(answers, rivals, others, gap) if gap >= min_gap else None


def _ranked(scores: dict[str, float]) -> list[str]:
    return sorted(scores, key=lambda action: -scores[action])


def _leading(ranked: list[str], count: int) -> list[str]:
    """The first `count` actions, and the first of each other verb, which the network may underrate."""
    first_of_verb = {action.split()[0]: action for action in reversed(ranked)}.values()
    return [action for rank, action in enumerate(ranked) if rank < count or action in first_of_verb]
