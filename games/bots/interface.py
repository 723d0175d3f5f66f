"""What each game tells the levels, the search and the training, which know no game themselves."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]


class Options(Protocol):
    """The positions that a player's actions lead to, held in arrays so that all are judged at once."""

    @property
    def actions(self) -> Sequence[str]: ...

    @property
    def endings(self) -> Mapping[int, tuple[str, ...]]:
        """The winners, by the index of each action that ends the match."""

    def greedy_scores(self) -> Floats:
        """The hand-written evaluation of each position, for the player who chooses."""


class Brain(Protocol):
    @property
    def blur(self) -> float:
        """By how much `easy` misjudges a position, in the units of `Options.greedy_scores`."""

    def options(self, view: Any) -> Options: ...
