"""A review's figures in plain words. A point is one per cent of a win."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext as _

from games.fragments import places
from games.models import Match

if TYPE_CHECKING:  # Importing it would load numpy.
    from games.bots.review import Review as ReviewResult

SOME_LUCK_POINTS, MUCH_LUCK_POINTS = 10, 40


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


def players(match: Match, result: "ReviewResult", at: int) -> list[Player]:
    found = []
    for colour, chance in zip(result["seats"], result["chances"][at], strict=True):
        luck, loss = points(result["luck"][colour]), points(result["loss"][colour])
        found.append(Player(colour, match.seat(colour).name, points(chance), luck, _luck_words(luck), loss))
    return found


def decisions(match: Match, result: "ReviewResult") -> list[Decision]:
    """The costliest first."""
    return [
        Decision(
            mistake["position"],
            mistake["seat"],
            match.seat(mistake["seat"]).name,
            places.action_html(match.catalog_game, mistake["played"]),
            places.action_html(match.catalog_game, mistake["better"]),
            points(mistake["cost"]),
        )
        for mistake in result["mistakes"]
    ]


def points(share: float) -> int:
    return round(100 * share)


def _luck_words(luck: int) -> str:
    if luck >= MUCH_LUCK_POINTS:
        return _("Very lucky.")
    if luck >= SOME_LUCK_POINTS:
        return _("A little lucky.")
    if luck > -SOME_LUCK_POINTS:
        return _("Neither lucky nor unlucky.")
    if luck > -MUCH_LUCK_POINTS:
        return _("A little unlucky.")
    return _("Very unlucky.")
