"""What the miner needs of a game, and what it finds."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from games.bots.reasons import Reason, Reasons
from games.rules.interface import State

Kind = Literal["win", "best"]
Lines = list[list[str]]
PlayOut = Callable[[Any, str, str], float]
"""From a view, an action and a seed: the acting seat's share of the win, once the match has ended."""


@dataclass(frozen=True, kw_only=True)
class Mining:
    reasons: Reasons
    suits: Callable[[Any, Kind], bool]
    """Whether a view is worth examining, and nothing hidden could change its answer."""
    may_win: Callable[[str], bool]
    """Whether an action could be part of a win without luck, in a view that suits."""
    is_idea: Callable[[str], bool]
    """Whether an action is complete enough to be the answer to a `best` puzzle."""
    play_out: PlayOut
    last_events: int
    """Puzzles come from this many events at the end of a match, where playouts are short."""
    min_gap: float
    """The smallest estimated lead that the playouts below have a fair chance of confirming."""
    rivals: int
    """How many of the best wrong actions are played out, besides the best one of each verb."""
    screened: int
    """How many of the best wrong actions get a few playouts, in case the network underrates them."""
    looks: tuple[int, int, int, int, int]
    """The numbers of playouts at which a lead may be accepted."""
    max_reason_share: float
    """For variety: the share of `best` puzzles that may have the same reason."""
    detour: tuple[str, ...] = ()
    """Events that lead to the longer wins, which are rare. Late turns are also played again with these."""


class Found(NamedTuple):
    kind: Kind
    events: list[str]
    view: State
    lines: Lines
    reason: Reason
