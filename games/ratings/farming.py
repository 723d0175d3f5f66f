"""Limits on arranged matches that boost a rating: a daily limit, and a list of suspicious pairs."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import permutations

from django.core.cache import cache
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import User
from games import catalog
from games.models import LeaveReason, Match, Seat, Status

from . import elo, ledger
from .models import Entry

MAX_RATED_PER_DAY = 5
DAY = timedelta(hours=24)

PERIOD = timedelta(days=30)
"""How far back the search for suspicious pairs looks."""
MAX_RESULTS_PER_GAME = 10_000
"""Bounds the cost of finding suspicious pairs on a busy site."""
MAX_UNCACHED_PAIRS = 2000
CACHE_KEY = "ratings:suspicious-pairs"
CACHE_SECONDS = 600
QUICK_MATCH_EVENTS_PER_SEAT = 12
MIN_QUICK_RESIGNATIONS = 3
MIN_ONE_SIDED_MATCHES = 5
MIN_ONE_SIDED_WIN_SHARE = 0.9
MIN_ONE_SIDED_POINTS = 50


def _counted_matches(user_id: int, players: int) -> QuerySet[Match]:
    """This player's matches of that size, in any game, that count towards the daily limit.

    Running matches count, or players could start twenty at once. Cancelled and voided ones do not.
    """
    return Match.objects.filter(
        pk__in=Seat.objects.filter(user=user_id).values("match"),
        players=players,
        rated=True,
        started_at__gt=timezone.now() - DAY,
    ).exclude(status__in=[Status.CANCELLED, Status.VOIDED])


def reached_daily_limit(user_ids: Iterable[int]) -> bool:
    """Whether exactly this group of players has reached the daily limit of rated matches together."""
    ids = set(user_ids)
    if len(ids) < 2:
        return False
    matches = _counted_matches(ids.pop(), players=len(ids) + 1)
    for pk in ids:
        matches = matches.filter(Exists(Seat.objects.filter(match=OuterRef("pk"), user=pk)))
    return matches.count() >= MAX_RATED_PER_DAY


def joiners_at_daily_limit(table: Match, user: User) -> list[list[User]]:
    """Each group of players who would make the user's rated table casual by filling its free seats."""
    groups = defaultdict(set)
    seats = Seat.objects.filter(match__in=_counted_matches(user.pk, table.players))
    for match_id, user_id in seats.values_list("match", "user"):
        groups[match_id].add(user_id)
    seated = {seat.user_id for seat in table.seating}
    return [
        list(User.objects.filter(pk__in=group - seated).order_by("pk"))
        for group, count in Counter(map(frozenset, groups.values())).items()
        if count >= MAX_RATED_PER_DAY and seated < group
    ]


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
        return self.quick_resignations >= MIN_QUICK_RESIGNATIONS

    @property
    def one_sided(self) -> bool:
        played = len(self.match_ids)
        return (
            played >= MIN_ONE_SIDED_MATCHES
            and self.wins >= MIN_ONE_SIDED_WIN_SHARE * played
            and self.points >= MIN_ONE_SIDED_POINTS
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
        flagged = [
            (ids, record) for ids, record in meetings.items() if record.resigns_quickly or record.one_sided
        ]
        flagged.sort(key=lambda pair: (-pair[1].points, pair[0]))
        if len(meetings) > MAX_UNCACHED_PAIRS:
            cache.set(CACHE_KEY, flagged, CACHE_SECONDS)
    users = User.objects.in_bulk({pk for ids, _ in flagged[:limit] for pk in ids})
    return [Pair(users[gainer], users[giver], record) for (gainer, giver), record in flagged[:limit]]


def clear_cached_pairs() -> None:
    cache.delete(CACHE_KEY)


def _recent_meetings() -> dict[tuple[int, int], Meetings]:
    meetings: dict[tuple[int, int], Meetings] = defaultdict(Meetings)
    for game in catalog.GAMES:
        for match_id, seats in _recent_results(game).items():
            for (pk, player, _), (other_pk, other, gave_up) in permutations(seats, 2):
                record = meetings[pk, other_pk]
                record.match_ids.append(match_id)
                record.points += (
                    elo.k_factor(player.matches) / (len(seats) - 1) * elo.excess_score(player, other)
                )
                if player.place < other.place:
                    record.wins += 1
                    record.quick_resignations += gave_up
    return meetings


def _recent_results(game: str) -> dict[int, list[tuple[int, elo.Participant, bool]]]:
    """By match id, each seat's user id, its rating and place, and whether it resigned quickly."""
    recent = {
        "match__game": game,
        "match__finish_order__gt": ledger.last_order(game) - MAX_RESULTS_PER_GAME,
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
            quick = left == LeaveReason.RESIGNED and events <= QUICK_MATCH_EVENTS_PER_SEAT * players
            results[match_id].append((pk, elo.Participant(*rated[match_id, pk], place), quick))
    return results
