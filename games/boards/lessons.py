"""Helpers for the rules pages' diagrams. They come from a recorded match, so each position is legal."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from games.rules.interface import Fact, Params, Ruleset

from .interface import Picture


class Moment(NamedTuple):
    before: Any
    event: str
    after: Any
    facts: Sequence[Fact]


def moments(rules: Ruleset, players: int, events: Path) -> list[Moment]:
    state, found = rules.start(players), []
    for event in events.read_text(encoding="ascii").splitlines():
        before, state = state, state.apply(event)
        found.append(Moment(before, event, state, before.facts(event, state)))
    return found


def first(match: Iterable[Moment], code: str, **wanted: Any) -> tuple[Moment, Params]:
    """The first moment with such a fact, and that fact's params."""
    return next(
        (moment, fact.params)
        for moment in match
        for fact in moment.facts
        if fact.code == code and wanted.items() <= fact.params.items()
    )


def close_up(picture: Picture, centre: tuple[int, int], side: int, over: str = "") -> Picture:
    return Picture(f"{centre[0] - side // 2} {centre[1] - side // 2} {side} {side}", picture.body + over)
