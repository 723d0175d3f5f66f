"""A player's results against the computer, and the level that they suggest."""

from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

from django.db.models import F, Max, Q

from games import catalog
from games.bots import NUMBERED_LEVELS
from games.models import PRACTICE_KINDS, Seat, Status

if TYPE_CHECKING:
    from django.contrib.auth.models import AnonymousUser

    from accounts.models import User


class Results(NamedTuple):
    suggested: str = NUMBERED_LEVELS[0]
    """One level up after a win, one down after a loss."""
    highest_beaten: str = ""


class _Against(NamedTuple):
    """When a player last met a level, last finished ahead of it, and last finished behind it."""

    level: int
    last: datetime
    won: datetime | None
    lost: datetime | None


def by_game(user: "User | AnonymousUser") -> dict[str, Results]:
    """Practice matches do not count, nor do those with a take-back, or with dice that may favour a seat."""
    found = dict.fromkeys(catalog.GAMES, Results())
    if not user.is_authenticated:
        return found
    ended, their_place = F("match__ended_at"), F("match__seats__place")
    rows = (
        Seat.objects.filter(
            ~Q(match__kind__in=PRACTICE_KINDS),
            user=user,
            match__status=Status.FINISHED,
            match__takebacks=0,
            match__faces="",
            match__seats__bot__gt="",
        )
        .values_list("match__game", "match__seats__bot")
        .annotate(
            last=Max(ended),
            won=Max(ended, filter=Q(place__lt=their_place)),
            lost=Max(ended, filter=Q(place__gt=their_place)),
        )
    )
    by_slug: dict[str, list[_Against]] = {}
    for game, bot, last, won, lost in rows:
        by_slug.setdefault(game, []).append(_Against(int(bot), last, won, lost))
    for game in found.keys() & by_slug.keys():
        beaten = [each.level for each in by_slug[game] if each.won]
        found[game] = Results(_next_level(by_slug[game]), str(max(beaten, default="")))
    return found


def _next_level(against: list[_Against]) -> str:
    """At a table of several levels: above the highest that was beaten, or else below the lowest."""
    last = max(each.last for each in against)
    met = [each for each in against if each.last == last]
    beaten = [each.level + (each.lost != last) for each in met if each.won == last]
    level = max(beaten) if beaten else min(each.level - (each.lost == last) for each in met)
    return str(min(max(level, 1), len(NUMBERED_LEVELS)))
