"""Against farming: a daily limit on rated matches among the same players, and pairs worth a look."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import permutations

from django.core.cache import cache
from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.models import User
from games import catalog
from games.models import LeaveReason, Match, Seat, Status

from . import elo, ledger
from .models import Entry

DAILY_LIMIT = 5
DAY = timedelta(hours=24)

PERIOD = timedelta(days=30)
MOST_RESULTS = 10_000
"""Of each game. It bounds the cost of the list on a busy site."""
BUSY_PAIRS = 2000
"""With more pairs than this to go through, the list is kept for a while."""
CACHE_KEY = "ratings:suspicious-pairs"
CACHE_SECONDS = 600
QUICK_EVENTS_A_SEAT = 12
QUICK_RESIGNATIONS = 3
ONE_SIDED_MATCHES = 5
ONE_SIDED_SHARE = 0.9
ONE_SIDED_POINTS = 50


def is_repeated(user_ids: Iterable[int]) -> bool:
    """Whether exactly these players have started their day's share of rated matches, over all games.

    Running matches count, or they could open twenty at once. Cancelled and voided ones do not.
    """
    ids = set(user_ids)
    if len(ids) < 2:
        return False
    matches = Match.objects.filter(
        pk__in=Seat.objects.filter(user=ids.pop()).values("match"),
        players=len(ids) + 1,
        rated=True,
        started_at__gt=timezone.now() - DAY,
    ).exclude(status__in=[Status.CANCELLED, Status.VOIDED])
    for pk in ids:
        matches = matches.filter(Exists(Seat.objects.filter(match=OuterRef("pk"), user=pk)))
    return matches.count() >= DAILY_LIMIT


@dataclass
class Meetings:
    """One player's recent rated matches against another, over all games."""

    match_ids: list[int] = field(default_factory=list)
    wins: int = 0
    quick_resignations: int = 0
    """By the other player."""
    points: float = 0
    """Gained from the other player."""

    @property
    def resigns_quickly(self) -> bool:
        return self.quick_resignations >= QUICK_RESIGNATIONS

    @property
    def one_sided(self) -> bool:
        played = len(self.match_ids)
        return (
            played >= ONE_SIDED_MATCHES
            and self.wins >= ONE_SIDED_SHARE * played
            and self.points >= ONE_SIDED_POINTS
        )


@dataclass
class Pair:
    gainer: User
    giver: User
    meetings: Meetings


def suspicious_pairs(limit: int = 100) -> list[Pair]:
    """Pairs with repeated quick resignations or one-sided gains, the largest gain first."""
    flagged = cache.get(CACHE_KEY)
    if flagged is None:
        meetings = _recent_meetings()
        flagged = [(ids, met) for ids, met in meetings.items() if met.resigns_quickly or met.one_sided]
        flagged.sort(key=lambda pair: (-pair[1].points, pair[0]))
        if len(meetings) > BUSY_PAIRS:
            cache.set(CACHE_KEY, flagged, CACHE_SECONDS)
    users = User.objects.in_bulk({pk for ids, _ in flagged[:limit] for pk in ids})
    return [Pair(users[gainer], users[giver], met) for (gainer, giver), met in flagged[:limit]]


def forget_pairs() -> None:
    cache.delete(CACHE_KEY)


def _recent_meetings() -> dict[tuple[int, int], Meetings]:
    meetings: dict[tuple[int, int], Meetings] = defaultdict(Meetings)
    for game in catalog.GAMES:
        for match_id, seats in _recent_results(game).items():
            for (pk, player, _), (other_pk, other, gave_up) in permutations(seats, 2):
                met = meetings[pk, other_pk]
                met.match_ids.append(match_id)
                met.points += elo.k_factor(player.matches) / (len(seats) - 1) * elo.surprise(player, other)
                if player.place < other.place:
                    met.wins += 1
                    met.quick_resignations += gave_up
    return meetings


def _recent_results(game: str) -> dict[int, list[tuple[int, elo.Contender, bool]]]:
    """By match id, each seat's user id, its part in the result, and whether it resigned quickly."""
    recent = {
        "match__game": game,
        "match__finish_order__gt": ledger.last_order(game) - MOST_RESULTS,
        "match__ended_at__gt": timezone.now() - PERIOD,
    }
    entries = Entry.objects.filter(**recent).values_list("match", "user", "before", "number")
    rated = {(match_id, pk): (before, number - 1) for match_id, pk, before, number in entries}
    seats = Seat.objects.filter(**recent).values_list(
        "match", "user", "place", "left", "match__seq", "match__players"
    )
    results = defaultdict(list)
    for match_id, pk, place, left, events, players in seats:
        if place and (match_id, pk) in rated:
            quick = left == LeaveReason.RESIGNED and events <= QUICK_EVENTS_A_SEAT * players
            results[match_id].append((pk, elo.Contender(*rated[match_id, pk], place), quick))
    return results
