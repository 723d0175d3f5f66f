"""Finds the goals that a DiTiC position offers: what the computer's own choice achieves in this turn."""

from collections.abc import Iterator
from typing import Final

from games.bots import search
from games.bots.ditic.brain import BRAIN
from games.bots.ditic.reasons import reasons
from games.bots.network import trained
from games.bots.reasons import Reason
from games.bots.training.puzzles.ditic_positions import is_legible
from games.bots.training.puzzles.interface import Lines, is_hard_to_guess
from games.bots.training.puzzles.lines import lines_until
from games.rules.ditic import DiticState
from games.rules.ditic.material import FACES
from games.rules.ditic.position import Hand

MIN_LEAD: Final = 0.02
"""The search must put every answer this far above every other action, so that no goal is a poor move."""
_LOWEST_VALUES: Final = {"merges": 2, "captures": 1, "new_die": 3, "side_by_side": 4, "keeps_apart": 4}
"""The reasons that can be goals. A 3 jumps, so the way between two of them is not plain to see."""
_BY_DICE_ONLY: Final = ("merges", "captures")


def goals(view: DiticState) -> Iterator[tuple[Reason, Lines]]:
    for goal in _achieved_by_network(view):
        lines = goal_lines(view, goal)
        if not lines or not is_hard_to_guess(view, lines):
            continue
        answers = {line[0] for line in lines}
        stays_legible = all(is_legible(view.apply(each)) for each in answers if each.startswith("lift"))
        if stays_legible and _are_best(view, answers):
            yield goal, lines


def goal_lines(view: DiticState, goal: Reason) -> Lines | None:
    """Every way to reach the goal without luck. None if they cannot all be listed."""
    if goal[0] in _BY_DICE_ONLY:
        return _lines(view, goal, ("step", "free"))
    # Two tiles can be moved in too many ways, and a draw may reach the goal whichever tile comes.
    if view.roll == "double" and view.moved is None:
        return None
    if "draw" in view.legal():
        holding = view._replace(phase="lay", hand=Hand("drawn", FACES))
        if any(action.startswith("free") for action in view.legal()) or _lines(holding, goal, ("lay",)):
            return None
    return _lines(view, goal, ("step", "lay", "turn", "lift"))


def _lines(view: DiticState, goal: Reason, verbs: tuple[str, ...]) -> Lines | None:
    return lines_until(
        lambda line, after: not line[-1].startswith("lift") and goal in reasons(view, line),
        view,
        lambda action: action.startswith(verbs),
    )


def _achieved_by_network(view: DiticState) -> list[Reason]:
    """What the network's next two actions do that could be a goal."""
    found: list[Reason] = []
    state, line = view, list[str]()
    while len(line) < 2 and state.to_act == view.seat and state.turns == view.turns:
        options = BRAIN.options(state)
        chances = trained(BRAIN.weights(len(view.seats))).judge(options)
        line.append(options.actions[int(chances[:, options.seats.index(view.seat)].argmax())])
        state = state.apply(line[-1])
        found += [reason for reason in reasons(view, line) if reason not in found and _is_goal(view, reason)]
    return found


def _is_goal(view: DiticState, reason: Reason) -> bool:
    code, params = reason
    if code not in _LOWEST_VALUES or params["value"] < _LOWEST_VALUES[code]:
        return False
    # With three such dice, a child could not tell which way to block.
    return code != "keeps_apart" or view.values(params["seat"]).count(params["value"]) == 2


def _are_best(view: DiticState, answers: set[str]) -> bool:
    judge, seat = trained(BRAIN.weights(len(view.seats))).judge, view.remaining.index(view.seat)

    def chance(action: str) -> float:
        return float(search.search_action(BRAIN, judge, view, action)[seat])

    limit = min(map(chance, answers)) - MIN_LEAD
    return all(chance(action) <= limit for action in view.legal() if action not in answers)
