"""Why an action is good, as a code that `wording.reason` puts into words. Each game has a `reasons.py`."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Any, TypeVar

from games.rules.interface import State

Reason = tuple[str, dict[str, Any]]
Reasons = Callable[[Any, Sequence[str]], list[Reason]]
"""What is true of some actions in a row by the seat to act, the most important first."""

S = TypeVar("S", bound=State)


def played(state: S, events: Iterable[str]) -> S:
    return reduce(lambda now, event: now.apply(event), events, state)


def reason_for(reasons: Reasons, view: State, lines: Sequence[Sequence[str]]) -> Reason | None:
    """The most important thing that all of `lines` do, and that no other legal action does."""
    first, *others = (reasons(view, line) for line in lines)
    shared = [reason for reason in first if all(reason in each for each in others)]
    answers = {line[0] for line in lines}
    for action in view.legal():
        if shared and action not in answers:
            also = reasons(view, [action])
            shared = [reason for reason in shared if reason not in also]
    return shared[0] if shared else None
