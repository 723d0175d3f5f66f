"""A player's grades over their reviewed matches."""

from datetime import datetime
from typing import Any, Final, NamedTuple

from accounts.models import User
from games import catalog
from games.bots import NUMBERED_LEVELS
from games.models import PRACTICE_KINDS, Seat

from . import grades
from .models import Review

MAX_CHARTED: Final = 40
RECENT: Final = 5
"""One match says little, so the chart's line is the level of this many matches together."""


class Graded(NamedTuple):
    match: int
    game: str
    ended_at: datetime
    grade: grades.Grade


class Point(NamedTuple):
    """Coordinates are percentages from the top left, as strings so that templates do not localise them."""

    graded: Graded
    x: str
    y: str
    average_y: str


class Chart(NamedTuple):
    game: catalog.Game
    points: list[Point]
    level: int
    """The average of the recent matches."""
    recent: int
    ticks: list[tuple[str, str]]


def graded_matches(user: User, game: catalog.Game, limit: int | None = None) -> list[Graded]:
    """The latest, oldest first.

    Practice is left out, as others may have played the seat. Matches with house rules have no grades.
    """
    rows = (
        Seat.objects.filter(user=user, match__game=game.slug, match__review__status=Review.Status.DONE)
        .filter(match__goal=None, match__faces="")
        .exclude(match__kind__in=PRACTICE_KINDS)
        .order_by("-match__ended_at", "-match")
        .values_list("match", "match__ended_at", "match__players", "colour", "match__review__result__grades")
    )
    return [
        Graded(match, game.slug, ended_at, grade)
        for match, ended_at, players, colour, stored in reversed(list(rows[:limit]))
        if (grade := grades.read(game, players, stored.get(colour)))
    ]


def charts(user: User) -> list[Chart]:
    found = ((game, graded_matches(user, game, MAX_CHARTED)) for game in catalog.GAMES.values())
    return [_chart(game, graded) for game, graded in found if graded]


def export(user: User) -> list[dict[str, Any]]:
    return [
        {"match": each.match, "game": each.game, **each.grade._asdict()}
        for game in catalog.GAMES.values()
        for each in graded_matches(user, game)
    ]


def _chart(game: catalog.Game, graded: list[Graded]) -> Chart:
    points = []
    levels: list[int] = []
    for index, each in enumerate(graded):
        levels = [*levels, each.grade.level][-RECENT:]
        average = sum(levels) / len(levels)
        x = 100 * (index + 0.5) / len(graded)
        points.append(Point(each, f"{x:.1f}", _height(each.grade.level), _height(average)))
    ticks = [(_height(int(level)), level) for level in NUMBERED_LEVELS]
    return Chart(game, points, int(average + 0.5), len(levels), ticks)


def _height(level: float) -> str:
    return f"{100 * (len(NUMBERED_LEVELS) - level) / (len(NUMBERED_LEVELS) - 1):.1f}"
