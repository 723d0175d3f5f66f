"""Picks one true thing to say for an action. Each game's `claims.py` lists what is true of it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from games.bots.reasons import Reason
from games.rules.interface import State


class Claim(NamedTuple):
    """Something that follows from the rules and the position."""

    reason: Reason
    weight: float
    """Of several claims, the heaviest is told."""
    spots: Sequence[str] = ()
    """The spots of the board that it is about."""


class Claims(NamedTuple):
    """Each function gets the view of the seat to act."""

    gains: Callable[[Any, Sequence[str]], list[Claim]] = lambda view, line: []
    """What some actions in a row achieve."""
    harms: Callable[[Any, str], list[Claim] | None] = lambda view, action: None
    """What is wrong with an action, worded for another that avoids it. None if it cannot be compared."""


def best_claim(claims: Claims, view: State, action: str, instead_of: str = "") -> Claim | None:
    """With `instead_of`, only what tells the two actions apart."""
    found = claims.gains(view, [action])
    if instead_of:
        found = _without(found, claims.gains(view, [instead_of]))
        if (own_harms := claims.harms(view, action)) is not None:
            found += _without(claims.harms(view, instead_of) or [], own_harms)
    return max(found, key=lambda claim: claim.weight, default=None)


def spots_for(claims: Claims, view: State, line: Sequence[str], reason: Reason) -> Sequence[str]:
    """The spots of a reason that is known to be true of `line`."""
    return next((claim.spots for claim in claims.gains(view, line) if claim.reason == tuple(reason)), ())


def ending_gains(view: State, after: State) -> list[Claim]:
    """Lighter than a game's own account of a win, and heavier than all else."""
    return [Claim(("wins", {}), 90)] if after.ending and after.ending.winners == (view.to_act,) else []


def ending_harms(view: State, after: State) -> list[Claim]:
    return [Claim(("loses", {}), 80)] if after.ending and view.to_act not in after.ending.winners else []


def _without(claims: list[Claim], others: list[Claim]) -> list[Claim]:
    reasons = [claim.reason for claim in others]
    return [claim for claim in claims if claim.reason not in reasons]
