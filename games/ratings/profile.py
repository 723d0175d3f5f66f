"""What a public profile says about a player's ratings and matches."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Prefetch, QuerySet, Subquery

from accounts.models import User
from games import catalog, permissions
from games.models import PRACTICE_KINDS, Match, Seat, Status

from . import elo, listing
from .chart import Chart, draw
from .leaderboard import Leaderboard, Row
from .models import Entry, Standing
from .stats import Outcome

MAX_CHART_POINTS = 120
MAX_MATCHES_COUNTED = 200
"""Casual results and the record between two players are counted from this many of the latest matches."""
PAGE_SIZE = 10


class Tally(NamedTuple):
    won: int = 0
    drawn: int = 0
    lost: int = 0


@dataclass
class GameCard:
    game: catalog.Game
    results: list[tuple[int, bool, Tally]]
    """(number of players, whether rated, results)."""
    row: Row | None = None
    ranked_players: int = 0
    chart: Chart | None = None
    since: datetime | None = None
    provisional_left: int = 0
    """How many more rated matches until the rating is no longer provisional."""


class MatchRow(NamedTuple):
    match: Match
    seat: Seat
    others: list[Seat]
    outcome: str
    entry: Entry | None


def game_cards(player: User, viewer: User | AnonymousUser) -> tuple[list[GameCard], bool]:
    """A card for each game, and whether older casual matches were left out of them."""
    casual, cut_short = _casual_results(player, viewer)
    standings = {each.ladder_id: each for each in Standing.objects.live().filter(user=player)}
    cards = []
    for game in catalog.GAMES.values():
        card = GameCard(game, [(seats, False, Tally(*counts)) for seats, counts in casual[game.slug].items()])
        standing, board = standings.get(game.slug), Leaderboard(game.slug, listing.tab_of(player))
        points = _history(player, game.slug, standing.matches if standing else 0)
        if standing:
            card.results += [(int(seats), True, Tally(*counts)) for seats, counts in standing.tally.items()]
            card.row, card.ranked_players = Row(board.rank(standing), standing), board.count
            card.provisional_left = max(0, elo.PROVISIONAL_MATCHES - standing.matches)
            line = [(number - 1, before) for number, before, _ in points] or [(0, elo.START_RATING)]
            card.chart = draw([*line, (standing.matches, standing.rating)])
            card.since = points[0][2] if points else None
        card.results.sort(key=lambda result: (not result[1], result[0]))
        cards.append(card)
    return cards, cut_short


def record_against(viewer: User, player: User) -> tuple[dict[str, Tally], bool]:
    """By game, how the viewer placed against the player, and whether older matches were left out."""
    theirs = Seat.objects.filter(match=OuterRef("match"), user=player)
    shared = _visible_seats(viewer, viewer).filter(Exists(theirs), match__status=Status.FINISHED)
    shared = shared.annotate(their_place=Subquery(theirs.values("place")))
    rows = list(shared.values_list("match__game", "place", "their_place")[: MAX_MATCHES_COUNTED + 1])
    counts: dict[str, list[int]] = defaultdict(lambda: [0, 0, 0])
    for game, place, their_place in rows[:MAX_MATCHES_COUNTED]:
        counts[game][Outcome.of(place or 0, [place or 0, their_place])] += 1
    record = {game.title: Tally(*counts[slug]) for slug, game in catalog.GAMES.items() if slug in counts}
    return record, len(rows) > MAX_MATCHES_COUNTED


def matches(
    player: User, viewer: User | AnonymousUser, *, before: int | None = None, together: bool = False
) -> tuple[list[MatchRow], int | None]:
    """A page of the matches that the viewer may see, newest first, and the `before` of the next page."""
    seats = _visible_seats(player, viewer).filter(match__started_at__isnull=False)
    if before:
        seats = seats.filter(match__lt=before)
    if together:
        seats = seats.filter(Exists(Seat.objects.filter(match=OuterRef("match"), user=viewer.pk)))
    ids = list(seats.values_list("match", flat=True)[: PAGE_SIZE + 1])
    shown = Match.objects.filter(pk__in=ids[:PAGE_SIZE]).defer("snapshot", "seed").order_by("-pk")
    entries = {entry.match_id: entry for entry in Entry.objects.filter(user=player, match__in=ids)}
    page = []
    for match in shown.prefetch_related(Prefetch("seats", Seat.objects.select_related("user"))):
        seat = next(seat for seat in match.seating if seat.user_id == player.pk)
        others = [other for other in match.seating if other is not seat]
        if match.status == Status.FINISHED and not match.is_on_one_device:
            outcome = Outcome.of(seat.place or 0, [each.place or 0 for each in match.seating])
            page.append(MatchRow(match, seat, others, outcome.name.lower(), entries.get(match.pk)))
        else:
            page.append(MatchRow(match, seat, others, "", None))
    return page, ids[PAGE_SIZE - 1] if len(ids) > PAGE_SIZE else None


def _visible_seats(player: User, viewer: User | AnonymousUser) -> QuerySet[Seat]:
    return permissions.listed_seats(viewer, player).order_by("-match_id")


def _history(player: User, game: str, played: int) -> list[tuple[int, float, datetime | None]]:
    """Evenly spaced ledger entries, so that a long history costs no more to chart than a short one."""
    numbers = {1 + index * played // MAX_CHART_POINTS for index in range(MAX_CHART_POINTS)}
    entries = Entry.objects.filter(user=player, game=game, number__in=numbers).order_by("number")
    return list(entries.values_list("number", "before", "match__ended_at"))


def _casual_results(
    player: User, viewer: User | AnonymousUser
) -> tuple[dict[str, dict[int, list[int]]], bool]:
    """Tallies by game and number of players, and whether older matches were left out."""
    tied = Seat.objects.filter(match=OuterRef("match"), place=OuterRef("place")).exclude(pk=OuterRef("pk"))
    latest = _visible_seats(player, viewer).annotate(shared=Exists(tied))
    rows = list(
        latest.values_list(
            "match__game", "match__players", "match__rated", "match__kind", "match__status", "place", "shared"
        )[: MAX_MATCHES_COUNTED + 1]
    )
    counts: dict[str, dict[int, list[int]]] = {game: {} for game in catalog.GAMES}
    for game, seats, rated, kind, status, place, shared in rows[:MAX_MATCHES_COUNTED]:
        if status == Status.FINISHED and not rated and kind not in PRACTICE_KINDS:
            outcome = Outcome.LOST if place != 1 else Outcome.DRAWN if shared else Outcome.WON
            counts[game].setdefault(seats, [0, 0, 0])[outcome] += 1
    return counts, len(rows) > MAX_MATCHES_COUNTED
