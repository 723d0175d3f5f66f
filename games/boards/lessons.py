"""Helpers for the rules pages' diagrams. They come from a recorded match, so each position is legal."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Generic, NamedTuple

from games.rules.interface import Fact, Params

from .interface import Picture, S


class Moment(NamedTuple, Generic[S]):
    before: S
    event: str
    after: S
    facts: Sequence[Fact]


def moments(state: S, events: Path) -> list[Moment[S]]:
    found = []
    for event in events.read_text(encoding="ascii").splitlines():
        before, state = state, state.apply(event)
        found.append(Moment(before, event, state, before.facts(event, state)))
    return found


def first(match: Iterable[Moment[S]], code: str, **wanted: object) -> tuple[Moment[S], Params]:
    """The first moment with such a fact, and that fact's params."""
    return next(
        (moment, fact.params)
        for moment in match
        for fact in moment.facts
        if fact.code == code and wanted.items() <= fact.params.items()
    )


def close_up(picture: Picture, centre: tuple[int, int], side: int, over: str = "") -> Picture:
    return Picture(f"{centre[0] - side // 2} {centre[1] - side // 2} {side} {side}", picture.body + over)
