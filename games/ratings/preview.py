"""What an act that is about to be rolled back does to the ratings. Nothing here writes.

Call `project` after the act, and `effect` after the rollback.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from accounts.models import User
from games import catalog
from games.models import Match, Status

from . import bulk, elo, rebuild, standings
from .models import Entry, Ladder
from .replay import Replay
from .stats import Result, rate

MAX_LISTED = 50

Key = tuple[str, int]
"""A game and a user's id."""


@dataclass
class Shift(elo.RoundedChange):
    user: User
    game: catalog.Game
    before: float
    after: float
    direct: bool
    """Whether they played in a changed match. Other players are affected through later matches."""


class Effect(NamedTuple):
    shifts: list[Shift]
    """Those that change a rounded rating: the changed matches' players first, then the largest."""
    unlisted: int
    later_results: int
    """If not 0, the worker will rate so many results again, and `shifts` has only the changed matches."""


class Projection(NamedTuple):
    matches: list[Match]
    """The changed ones that have been rated."""
    ratings: dict[Key, float] | None
    """As they will be once the ladders are rebuilt. None if that is left to the worker."""
    points: dict[Key, float]
    """In that case, what the changed matches now give their players."""


def project(changed: Collection[Match]) -> Projection:
    matches = [match for match in changed if match.finish_order]
    ladders = [Ladder.read(game) for game in sorted({match.game for match in matches})]
    if not all(map(rebuild.is_quick, ladders)):
        return Projection(matches, None, _points_from(matches))
    ratings = _stored_ratings(_seated(matches))
    for ladder in ladders:
        if ladder.stale_from:
            replay = Replay(ladder.game, ladder.stale_from)
            while replay.advance():
                pass
            ratings |= {(ladder.game, pk): stats.rating for pk, stats in replay.stats.items()}
    return Projection(matches, ratings, {})


def effect(projection: Projection) -> Effect:
    matches, after, points = projection
    seated, later_results = _seated(matches), 0
    before = _stored_ratings(after or seated)
    if after is None:
        after = {key: rating + points.get(key, 0) for key, rating in before.items()}
        for game, pk, change in Entry.objects.filter(match__in=matches).values_list("game", "user", "change"):
            after[game, pk] -= change
        later_results = _count_later_results(matches)
    changed = [key for key in after if elo.rounded(before[key]) != elo.rounded(after[key])]
    changed.sort(key=lambda key: (key not in seated, -abs(after[key] - before[key]), key))
    users = User.objects.in_bulk([pk for _game, pk in changed[:MAX_LISTED]])
    shifts = [
        Shift(users[pk], catalog.GAMES[game], before[game, pk], after[game, pk], (game, pk) in seated)
        for game, pk in changed[:MAX_LISTED]
    ]
    return Effect(shifts, len(changed) - len(shifts), later_results)


def _seated(matches: Collection[Match]) -> set[Key]:
    return {(match.game, seat.user_id) for match in matches for seat in match.seating if seat.user_id}


def _stored_ratings(keys: Collection[Key]) -> dict[Key, float]:
    found: dict[Key, float] = {}
    for game in {game for game, _pk in keys}:
        ladder = Ladder.read(game)
        for ids in bulk.batches([pk for each, pk in keys if each == game]):
            found |= {(game, pk): stats.rating for pk, stats in standings.load(ladder, ids).items()}
    return found


def _points_from(matches: Collection[Match]) -> dict[Key, float]:
    points: dict[Key, float] = defaultdict(float)
    for match in matches:
        if match.status == Status.FINISHED and match.finish_order:
            places = {seat.user_id: seat.place for seat in match.seating if seat.user_id and seat.place}
            replay = Replay(match.game, match.finish_order)
            replay.load_players(places)
            for row in rate(Result(match.pk, match.ended_at, places), replay.stats):
                points[match.game, row.user_id] += row.change
    return points


def _count_later_results(matches: Collection[Match]) -> int:
    count = 0
    for game in {match.game for match in matches}:
        orders = [match.finish_order or 0 for match in matches if match.game == game]
        later = Match.objects.filter(game=game, finish_order__gt=min(orders)).exclude(finish_order__in=orders)
        count += later.exclude(status=Status.VOIDED).count()
    return count
