"""A review's figures in plain words. A point is one per cent of a win."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games import wording
from games.models import Match

SOME_LUCK, MUCH_LUCK = 10, 40


class Player(NamedTuple):
    colour: str
    name: str
    chance: int
    """In per cent, at the position shown."""
    luck: int
    luck_words: str
    loss: int

    @property
    def luck_size(self) -> int:
        return abs(self.luck)


class Decision(NamedTuple):
    position: int
    colour: str
    name: str
    played: str
    better: str
    cost: int


def players(match: Match, result: Mapping[str, Any], at: int) -> list[Player]:
    found = []
    for colour, chance in zip(result["seats"], result["chances"][at], strict=True):
        luck, loss = _points(result["luck"][colour]), _points(result["loss"][colour])
        found.append(Player(colour, match.seat(colour).name, _points(chance), luck, _luck_words(luck), loss))
    return found


def decisions(match: Match, result: Mapping[str, Any]) -> list[Decision]:
    """The costliest first."""
    return [
        Decision(
            mistake["position"],
            mistake["seat"],
            match.seat(mistake["seat"]).name,
            wording.action(match.game, mistake["played"]),
            wording.action(match.game, mistake["better"]),
            _points(mistake["cost"]),
        )
        for mistake in result["mistakes"]
    ]


def _points(share: float) -> int:
    return round(100 * share)


def _luck_words(points: int) -> str:
    if points >= MUCH_LUCK:
        return _("Very lucky.")
    if points >= SOME_LUCK:
        return _("A little lucky.")
    if points > -SOME_LUCK:
        return _("Neither lucky nor unlucky.")
    if points > -MUCH_LUCK:
        return _("A little unlucky.")
    return _("Very unlucky.")
