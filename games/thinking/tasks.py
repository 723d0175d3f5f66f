"""The functions that a search process runs. They and their arguments must be picklable."""

import signal
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from random import Random
from typing import TYPE_CHECKING, Final, NamedTuple, NoReturn

from games import bots
from games.bots.evidence import Agreement
from games.rules.interface import Ruleset, State
from games.thinking.messages import Progress

if TYPE_CHECKING:
    from games.bots.review import Grade, Review

SEARCH_SECONDS: Final = 0.9
"""CPU time for a move. After it, `QUICK_LEVEL` chooses instead, which keeps the total under a second."""
REVIEW_SECONDS: Final = 60
WORK_SECONDS: Final = 0.2
"""CPU time between two rests of a screening."""
QUICK_LEVEL: Final = "medium"


class OutOfTime(Exception):
    """A task has used up its CPU time."""


class Game(NamedTuple):
    """A `bots.Game` with one match's rules. The catalog's `Game` is not sent, as it would import Django."""

    brain: str
    ruleset: Ruleset

    def rules(self, version: int | None = None) -> Ruleset:
        return self.ruleset


def choose(progress: Progress, game: Game, level: str, view: State, seed: int) -> str:
    # Import before the CPU limit starts, since an interrupted import leaves a broken module.
    import_module("games.bots.levels")
    bots.brain_of(game)
    try:
        with _cpu_limit(SEARCH_SECONDS):
            return bots.choose(game, level, view, Random(seed))
    except OutOfTime:
        return bots.choose(game, QUICK_LEVEL, view, Random(seed))


def analyse(
    progress: Progress, game: Game, players: int, events: Sequence[str], first_event: int = 0
) -> "Review":
    from games.bots import review  # Imported here, so that the parent process never loads numpy.

    with _cpu_limit(REVIEW_SECONDS):
        return review.analyse(game, players, events, first_event=first_event, progress=progress)


def screen(
    progress: Progress, game: Game, players: int, events: Sequence[str], first_event: int
) -> tuple[dict[str, "Grade"], dict[str, Agreement]]:
    from games.bots import agreement

    progress = _resting(progress)
    grades = analyse(progress, game, players, events, first_event)["grades"]
    with _cpu_limit(REVIEW_SECONDS):
        return grades, agreement.measure(game, players, events, first_event=first_event, progress=progress)


def compare(progress: Progress, game: Game, view: State, actions: Sequence[str]) -> dict[str, float]:
    from games.bots import review

    return review.compare(game, view, actions)


def _resting(progress: Progress) -> Progress:
    """Sleeps as long as the task has worked. Even at the lowest priority, a busy core slows the others."""
    rested_at = time.process_time()

    def report(done: float) -> None:
        nonlocal rested_at
        if (worked := time.process_time() - rested_at) >= WORK_SECONDS:
            time.sleep(worked)
            rested_at = time.process_time()
        progress(done)

    return report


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
