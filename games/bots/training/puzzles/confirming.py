"""Confirms an idea's lead by playing matches to their end."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain, combinations, islice
from math import sqrt
from typing import Final

from games.bots.training.puzzles.ideas import Idea
from games.bots.training.puzzles.interface import Playouts
from games.rules.interface import State

LEAD: Final = 0.10
_Z_99_PERCENT: Final = 2.33
"""One-sided. A lead has five chances to pass, so together they give at least 95%."""


def confirmed(playouts: Playouts, view: State, idea: Idea, seed: str) -> bool:
    """Whether every answer leads every rival by `LEAD`, and no answer is seen to be worse than another."""

    @cache
    def result(action: str, number: int) -> float:
        return playouts.play_out(view, action, f"{seed} {number}")

    def difference(one: str, other: str) -> Callable[[int], float]:
        return lambda number: result(one, number) - result(other, number)

    # Answers that lead to the same position need only one set of playouts.
    reached = [view.apply(answer) for answer in idea.answers]
    answers = [answer for index, answer in enumerate(idea.answers) if reached[index] not in reached[:index]]

    def is_dangerous(action: str) -> bool:
        """Whether it wins three of the first four playouts that an answer won."""
        won = (number for number in range(playouts.looks[-1]) if result(answers[0], number))
        lost = (number for number in islice(won, 4) if not result(action, number))
        return len(list(islice(lost, 2))) < 2

    most = 0
    for rival in chain(idea.rivals, filter(is_dangerous, idea.others)):
        for answer in answers:
            count = playouts_to_confirm(difference(answer, rival), playouts.looks)
            if count is None:
                return False
            most = max(most, count)
    for pair in combinations(answers, 2):
        mean, spread = _mean_and_spread([*map(difference(*pair), range(most))])
        if abs(mean) > _Z_99_PERCENT * spread / sqrt(most):
            return False
    return True


def playouts_to_confirm(difference: Callable[[int], float], looks: Sequence[int]) -> int | None:
    """How many pairs of playouts put the lower bound of the mean difference at `LEAD`. None if none did."""
    # Giving up makes no false claim, so it may also happen before the first look.
    for count in (looks[0] // 2, *looks):
        mean, spread = _mean_and_spread([*map(difference, range(count))])
        if count in looks and mean - _Z_99_PERCENT * spread / sqrt(count) >= LEAD:
            return count
        if mean + 0.5 * spread / sqrt(count) < LEAD + _Z_99_PERCENT * spread / sqrt(looks[-1]):
            break
    return None


def _mean_and_spread(differences: list[float]) -> tuple[float, float]:
    """One loss and one gain are added, so that a short lucky run does not look certain."""
    padded = [*differences, -1.0, 1.0]
    mean = sum(padded) / len(padded)
    return mean, sqrt(sum((each - mean) ** 2 for each in padded) / len(padded))
