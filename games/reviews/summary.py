"""A review's figures in plain words. A point is one per cent of a win."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext as _

from games.bots import BLUNDER_COST
from games.fragments import places, reasons
from games.matches.timeline import Timeline
from games.models import Match
from games.rules.interface import State

from . import grades

if TYPE_CHECKING:  # Importing it would load numpy.
    from games.bots.review import Mistake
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
    grade: grades.Grade | None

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
    is_blunder: bool


def players(match: Match, result: "ReviewResult", at: int) -> list[Player]:
    found = []
    for colour, chance in zip(result["seats"], result["chances"][at], strict=True):
        luck, loss = points(result["luck"][colour]), points(result["loss"][colour])
        grade = grades.read(match.catalog_game, match.players, result["grades"].get(colour))
        name = match.seat(colour).name
        found.append(Player(colour, name, points(chance), luck, _luck_words(luck), loss, grade))
    return found


def costly_moves(result: "ReviewResult") -> dict[int, "Mistake"]:
    """Those for which a better move is known, by position."""
    return {each["position"]: each for each in [*result["mistakes"], *result["blunders"]]}


def view_before(timeline: Timeline, mistake: "Mistake") -> State:
    """What its player saw. Raises `RulesError` on a damaged log."""
    return timeline.position(mistake["position"]).view(mistake["seat"])


def decision(match: Match, view: State, mistake: "Mistake") -> Decision:
    return Decision(
        mistake["position"],
        mistake["seat"],
        match.seat(mistake["seat"]).name,
        places.action_html(match.catalog_game, view, mistake["played"]),
        places.action_html(match.catalog_game, view, mistake["better"]),
        points(mistake["cost"]),
        is_blunder(mistake),
    )


def is_blunder(mistake: "Mistake") -> bool:
    return mistake["cost"] >= BLUNDER_COST


def why_better(match: Match, view: State, mistake: "Mistake") -> reasons.Why:
    return reasons.why(match.catalog_game, view, mistake["better"], mistake["played"], mistake["cost"])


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
