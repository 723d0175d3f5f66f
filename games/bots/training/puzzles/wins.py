"""Finds every way to win in the current turn without luck."""

from typing import Final

from games.bots.training.puzzles.interface import Lines, Mining
from games.rules.interface import State

_MAX_POSITIONS: Final = 8000
"""A larger search is given up, so that every puzzle is quick to check."""


def winning_lines(mining: Mining, view: State) -> Lines | None:
    """The sequences of actions that make the seat to act the sole winner, or None if too many need trying."""
    seat, tried = view.to_act, 0
    found: Lines = []
    unfinished: list[tuple[State, list[str]]] = [(view, [])]
    while unfinished:
        state, line = unfinished.pop()
        for action in filter(mining.may_win, state.legal()):
            after, tried = state.apply(action), tried + 1
            if after.ending and after.ending.winners == (seat,):
                found.append([*line, action])
            elif after.to_act == seat and after.turns == view.turns:
                unfinished.append((after, [*line, action]))
        if tried > _MAX_POSITIONS:
            return None
    return sorted(found)
