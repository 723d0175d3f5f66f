"""The interface through which the levels, the search and the training use any game."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from games.rules.interface import State

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]


class Features(NamedTuple):
    """The network's input for many positions, with the seats in turn order.

    Here and throughout the bots, "by a, b and c" lists an array's axes.

    An item is something that a seat has several of, in no order: a die, or its state in a grid. An absent
    item is all zeros. A layout is a set of items, and positions with the same items share one.
    """

    items: Floats
    """By feature, layout and item."""
    owners: Ints
    """Each item's seat."""
    layouts: Ints
    """Each position's layout."""
    seats: Floats
    """By feature, position and seat."""
    leavers: tuple[int, ...] = ()
    """Seats that are described although they have left. They get no chances."""


class Options(Protocol):
    """The positions that a player's actions lead to, held in arrays so that all are judged at once."""

    @property
    def actions(self) -> Sequence[str]: ...

    @property
    def seats(self) -> tuple[str, ...]:
        """The seats that have not left. Chances are listed in this order."""

    @property
    def endings(self) -> Mapping[int, tuple[str, ...]]:
        """The winners, by the index of each action that ends the match."""

    def greedy_scores(self) -> Floats:
        """The hand-written evaluation of each position, for the player who chooses."""

    def features(self) -> Features: ...

    def may_win_next(self) -> NDArray[np.bool_]:
        """By action: whether the player's next action in this turn may then win. True where unsure."""

    def threatened(self) -> NDArray[np.bool_]:
        """By action: whether an opponent could then win the match with one action."""


Judge = Callable[[Options], Floats]
"""Gives the winning chances after each action, by action and seat."""


class Outcome(NamedTuple):
    probability: float
    chances: Floats
    """Winning chances by seat, after the player's best action."""


class Effort(NamedTuple):
    """How many actions `strong` searches one roll deep, and two rolls deep."""

    one_roll: int
    two_rolls: int = 0
    """Used only when the best actions score nearly alike, and only in games that hide nothing."""


class Brain(Protocol):
    """One game's part of the bots. Each `view` is a position as the player whose turn it is sees it."""

    @property
    def noticed_shares(self) -> Sequence[float]:
        """The share of their actions that levels 1 to 7 consider.

        After changing it, measure the steps with `arena`, and the grades with their benchmark.
        """

    @property
    def easy_noise(self) -> float:
        """The standard deviation of the noise that `easy` adds to `Options.greedy_scores`."""

    @property
    def max_items(self) -> int:
        """How many items one seat can have."""

    def weights(self, players: int, goal: int | None = None) -> Path: ...

    def options(self, view: Any, actions: Sequence[str] = ()) -> Options:
        """For these actions, or else for all the legal ones."""

    def threatened(self, view: Any) -> bool:
        """Whether an opponent could win the match with one action."""

    def is_obvious(self, view: Any, action: str) -> bool:
        """Whether even a beginner would see that action's gain."""

    def effort(self, view: Any) -> Effort: ...

    def after(self, view: Any, action: str) -> Sequence[tuple[float, State]]:
        """What `action` may lead to, with probabilities: several views if it uncovers something."""

    def outcomes(self, view: Any, judge: Judge) -> Mapping[str, Outcome]:
        """When chance is to act in a turn: each event that the player must consider possible."""
