"""The computer players. Importing this package is cheap: numpy is loaded by the first `choose`."""

import os
from importlib import import_module
from random import Random
from typing import TYPE_CHECKING, Final, Protocol

from games.rules.interface import CHANCE, Ruleset, State

if TYPE_CHECKING:
    from games.bots.interface import Brain

# numpy reads this when it loads. Our matrices are small, and on a busy machine its threads spend seconds
# waiting for each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

NUMBERED_LEVELS: Final = ("1", "2", "3", "4", "5", "6", "7", "8")
LEVELS: Final = ("easy", "medium", "strong")
"""The named levels. `choose` and the API accept them, but a seat holds a number."""
ALL_LEVELS: Final = (*NUMBERED_LEVELS, *LEVELS)
NUMBERED_EQUIVALENTS: Final = {"easy": "1", "medium": "5", "strong": "8"}
"""What a named level counts as. `medium` is as strong as level 5 in DiTiC, and stronger in Otrixx."""
BLUNDER_COST: Final = 0.1
"""In a review, a decision that costs this share of a win or more is a blunder."""


class Game(Protocol):
    """What the bots need of a game in the catalog."""

    @property
    def brain(self) -> str:
        """The path of the module that exports this game's `BRAIN`."""

    def rules(self, version: int | None = None) -> Ruleset: ...


def brain_of(game: Game) -> "Brain":
    return import_module(game.brain).BRAIN


def choose(game: Game, level: str, view: State, rng: Random) -> str:
    """A legal action for the seat to act, from its view. Equal views and generators give equal choices."""
    from games.bots import levels

    if level not in ALL_LEVELS:
        raise ValueError(f"There is no level {level!r}. The levels are {', '.join(ALL_LEVELS)}.")
    if view.to_act in (CHANCE, None):
        raise ValueError("No player is to act in this position.")
    # Take the view again, so that a whole state passed by mistake reveals nothing hidden.
    return levels.choose(brain_of(game), level, view.view(view.to_act), rng)
