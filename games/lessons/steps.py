"""A lesson's steps. Each game lists its own as `STEPS`, in games/lessons/courses/<slug>.py."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import filter as matching
from functools import cache, cached_property
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from django.utils.functional import Promise

from games.rules.interface import State

Text = str | Promise


@dataclass(frozen=True, kw_only=True)
class Step:
    slug: str
    """Stored in players' progress, so it never changes."""
    title: Text
    task: Text
    help: Text
    """Shown after a wrong try."""
    lesson: Text
    """Shown once it is done."""
    start: State
    events: Sequence[str]
    """A pattern for each event to be played, such as `lay *`. One for chance must fit a single event."""
    goal: Callable[[Any], bool] = lambda state: True
    """What must be true of the position after them."""

    @cached_property
    def lines(self) -> list[tuple[str, ...]]:
        return list(self._lines(self.start, self.events))

    def _lines(self, state: State, patterns: Sequence[str]) -> Iterator[tuple[str, ...]]:
        if not patterns:
            yield from [()] if self.goal(state) else []
            return
        for event in matching(state.legal(), patterns[0]):
            yield from ((event, *rest) for rest in self._lines(state.apply(event), patterns[1:]))


@cache
def of_game(slug: str) -> Sequence[Step]:
    """`slug` is in the catalog. A game may have no lessons."""
    module = f"games.lessons.courses.{slug}"
    return import_module(module).STEPS if find_spec(module) else ()
