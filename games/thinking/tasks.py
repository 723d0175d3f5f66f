"""What a thinking process can be asked. Tasks and their arguments cross to it by pickle."""

import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from random import Random
from typing import Any, Final, NamedTuple, NoReturn

from games import bots
from games.rules.interface import Ruleset, State

Progress = Callable[[float], object]

SEARCH_SECONDS: Final = 0.9
"""Of CPU. What is left of a second is ample for `QUICK_LEVEL`."""
REVIEW_SECONDS: Final = 60
QUICK_LEVEL: Final = "medium"


class OutOfTime(Exception):
    """A task has used up its CPU time."""


class Game(NamedTuple):
    """A game under one match's rules. The catalog's own entry would bring Django along."""

    brain: str
    ruleset: Ruleset

    def rules(self, version: int | None = None) -> Ruleset:
        return self.ruleset


def choose(progress: Progress, game: Game, level: str, view: State, seed: int) -> str:
    # Loading is not thinking, and an import must not be cut short.
    import_module("games.bots.levels")
    bots.brain_of(game)
    try:
        with _cpu_limit(SEARCH_SECONDS):
            return bots.choose(game, level, view, Random(seed))
    except OutOfTime:
        return bots.choose(game, QUICK_LEVEL, view, Random(seed))


def analyse(progress: Progress, game: Game, players: int, events: Sequence[str]) -> dict[str, Any]:
    from games.bots import review  # It loads numpy, which the asking process does without.

    with _cpu_limit(REVIEW_SECONDS):
        return dict(review.analyse(game, players, events, progress=progress))


@contextmanager
def _cpu_limit(seconds: float) -> Iterator[None]:
    def interrupt(*_: object) -> NoReturn:
        raise OutOfTime

    signal.signal(signal.SIGPROF, interrupt)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
