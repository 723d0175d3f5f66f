"""Picks one true thing to say for an action. Each game's `statements.py` lists what is true of it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from games.bots.reasons import Reason
from games.rules.interface import State


class Statement(NamedTuple):
    """Something that follows from the rules and the position."""

    reason: Reason
    weight: float
    """Of several statements, the heaviest is told."""
    spots: Sequence[str] = ()
    """The spots of the board that it is about."""


class Statements(NamedTuple):
    """Each function gets the view of the seat to act."""

    gains: Callable[[Any, Sequence[str]], list[Statement]] = lambda view, line: []
    """What some actions in a row achieve."""
    harms: Callable[[Any, str], list[Statement] | None] = lambda view, action: None
    """What is wrong with an action, worded for another that avoids it. None if it cannot be compared."""


def best_statement(
    statements: Statements, view: State, action: str, instead_of: str = ""
) -> Statement | None:
    """With `instead_of`, only what tells the two actions apart."""
    found = statements.gains(view, [action])
    if instead_of:
        found = _without(found, statements.gains(view, [instead_of]))
        if (own_harms := statements.harms(view, action)) is not None:
            found += _without(statements.harms(view, instead_of) or [], own_harms)
    return max(found, key=lambda statement: statement.weight, default=None)


def spots_for(statements: Statements, view: State, line: Sequence[str], reason: Reason) -> Sequence[str]:
    """The spots of a reason that is known to be true of `line`."""
    return next(
        (statement.spots for statement in statements.gains(view, line) if statement.reason == tuple(reason)),
        (),
    )


def ending_gains(view: State, after: State) -> list[Statement]:
    """Lighter than a game's own account of a win, and heavier than all else."""
    return [Statement(("wins", {}), 90)] if after.ending and after.ending.winners == (view.to_act,) else []


def ending_harms(view: State, after: State) -> list[Statement]:
    return [Statement(("loses", {}), 80)] if after.ending and view.to_act not in after.ending.winners else []


def _without(statements: list[Statement], others: list[Statement]) -> list[Statement]:
    reasons = [statement.reason for statement in others]
    return [statement for statement in statements if statement.reason not in reasons]
