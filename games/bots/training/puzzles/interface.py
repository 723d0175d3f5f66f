"""What the miner needs of a game, and what it finds."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Final, Literal, NamedTuple

from games.bots import Game
from games.bots.reasons import Reason, Reasons
from games.rules.interface import State

Kind = Literal["win", "best", "goal"]
Lines = list[list[str]]
Reached = tuple[list[str], State]
"""The events up to a position, and the position."""

MAX_LINES: Final = 24
MAX_ANSWER_SHARE: Final = 0.25
"""Of the legal actions."""


class Found(NamedTuple):
    kind: Kind
    events: list[str]
    view: State
    lines: Lines
    reason: Reason


@dataclass(frozen=True, kw_only=True)
class Playouts:
    """How a `best` puzzle's lead is confirmed."""

    play_out: Callable[[Any, str, str], float]
    """From a view, an action and a seed: the acting seat's share of the win, once the match has ended."""
    is_idea: Callable[[str], bool]
    """Whether an action is complete enough to be an answer."""
    min_gap: float
    """The smallest estimated lead that the playouts below have a fair chance of confirming."""
    rivals: int
    """How many of the best wrong actions are played out, besides the best one of each verb."""
    screened: int
    """How many of the best wrong actions get a few playouts, in case the network underrates them."""
    looks: tuple[int, int, int, int, int]
    """The numbers of playouts at which a lead may be accepted."""


@dataclass(frozen=True, kw_only=True)
class Mining:
    counts: Mapping[Kind, int]
    """The game's kinds of puzzle, and how many of each it ships."""
    positions: Callable[[Game, Kind, int, str], Iterable[Reached]]
    """From a number of players and a seed: one match's positions, in the order in which to try them."""
    suits: Callable[[Any, Kind], bool]
    """Whether a view is worth examining, and nothing hidden could change its answer."""
    may_win: Callable[[str], bool]
    """Whether an action could be part of a win without luck, in a view that suits."""
    reasons: Reasons
    quotas: Callable[[Found], Mapping[Hashable, float]]
    """For variety: the groups that a puzzle is in, each with the largest share of its kind."""
    clutter: Callable[[Any], float] = lambda view: 0
    """What the size of a position adds to its hardness."""
    playouts: Playouts | None = None
    """For a game with `best` puzzles."""
    goals: Callable[[Any], Iterable[tuple[Reason, Lines]]] = lambda view: ()
    """For a game with `goal` puzzles: the goals that a view offers, each with every way to reach it."""


def is_hard_to_guess(view: State, lines: Lines) -> bool:
    answers = {line[0] for line in lines}
    return len(lines) <= MAX_LINES and len(answers) <= MAX_ANSWER_SHARE * len(view.legal())
