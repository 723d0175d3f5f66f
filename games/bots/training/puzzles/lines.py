"""Finds every way to do something in the current turn without luck."""

from collections.abc import Callable
from typing import Final

from games.bots.training.puzzles.interface import Lines, Mining
from games.rules.interface import State

_MAX_POSITIONS: Final = 8000
"""A larger search is given up, so that every puzzle is quick to check."""


def winning_lines(mining: Mining, view: State) -> Lines | None:
    """The sequences of actions that make the seat to act the sole winner."""

    def wins(line: list[str], after: State) -> bool:
        return after.ending is not None and after.ending.winners == (view.to_act,)

    return lines_until(wins, view, mining.may_win)


def lines_until(
    is_done: Callable[[list[str], State], bool], view: State, may_help: Callable[[str], bool]
) -> Lines | None:
    """Each line stops as soon as it is done. None if too many need trying."""
    tried = 0
    found: Lines = []
    unfinished: list[tuple[State, list[str]]] = [(view, [])]
    while unfinished:
        state, line = unfinished.pop()
        for action in filter(may_help, state.legal()):
            after, longer, tried = state.apply(action), [*line, action], tried + 1
            if is_done(longer, after):
                found.append(longer)
            elif after.to_act == view.to_act and after.turns == view.turns:
                unfinished.append((after, longer))
        if tried > _MAX_POSITIONS:
            return None
    return sorted(found)
