"""The messages between a search process and the process that started it. They are sent by pickle."""

from collections.abc import Callable
from typing import NamedTuple

Progress = Callable[[float], object]
"""A callback that is given the share of the work done, from 0 to 1."""


class SearchTask(NamedTuple):
    """Asks the search process to call `function(progress, *arguments)`."""

    function: Callable[..., object]
    arguments: tuple[object, ...]


class Progressed(NamedTuple):
    share_done: float


class Finished(NamedTuple):
    result: object


class Failed(NamedTuple):
    traceback: str


Reply = Progressed | Finished | Failed
"""A task gets any number of `Progressed`, then one of the other two."""
