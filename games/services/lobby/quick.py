"""One-click play. It prefers a near rating, and a table accepts a wider gap the longer it has waited."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from config.refusals import Conflict, Forbidden
from games import permissions
from games.background import claims
from games.models import EndReason, Kind, Match, SiteClock, Status, Terms
from games.models.terms import NAMES
from games.ratings import lookup
from games.services.locking import locked

from . import admission, opening, seating, tables

MAX_TABLES_COMPARED = 200
MAX_TABLES_TRIED = 20
FIRST_GAP = 200
GAP_STEP = 100
LIVE_STEP_TIME, SLOW_STEP_TIME = timedelta(seconds=5), timedelta(minutes=5)


@transaction.atomic
def quick_play(user: User, terms: Terms, *, word: str = "") -> Match:
    """Join the public table on these terms whose ratings are nearest, if near enough, or else open one.

    Asking again gives the same table while waiting, and a live match until one has moved in it.
    """
    player = admission.lock_player(user)
    wanted = opening.draft(player, terms)
    # One search at a time: two people who ask at once must meet, and not each open a table.
    SiteClock.load(lock=True)
    alike = _alike(wanted, player)
    unplayed = player.seats.filter(has_acted=False, match__status=Status.ACTIVE, match__kind=Kind.PEOPLE)
    if wanted.timing.is_live and (running := alike.filter(pk__in=unplayed.values("match")).first()):
        return running
    waiting = _open(alike)
    if joined := _join_nearest(player, _near_enough(player, waiting), word):
        return joined
    match = waiting.filter(seats__user=player).first()
    if match is None:
        match = opening.open_table(player, terms, word=word)
        match.quick = True
        match.save(update_fields=["quick"])
    match.seats.filter(user=player).update(quick=True)
    return match


def merge_waiting() -> None:
    """Move someone who waits alone to an older table, once that has waited long enough to accept them."""
    public = _open(Match.objects.filter(private=False, challenge=False)).order_by("pk")
    seen, mergeable = set(), []
    for table in public.values_list("pk", "quick", *NAMES, named=True):
        if table.quick and Terms.of(table) in seen:
            mergeable.append(table.pk)
        seen.add(Terms.of(table))
    claims.run_each(mergeable[:MAX_TABLES_COMPARED], merge)


def merge(match_id: int) -> None:
    table = Match.objects.get(pk=match_id)
    if table.host is None or len(table.seating) != 1:
        return
    candidates = _near_enough(table.host, _open(_alike(table, table.host)).filter(pk__lt=match_id))
    if not candidates:
        return
    with suppress(Forbidden), transaction.atomic():
        player = admission.lock_player(table.host)
        SiteClock.load(lock=True)
        with locked(match_id) as table:
            if table.status != Status.OPEN or len(table.seating) != 1:
                return
            seat = table.seating[0]
            table.replaced_by = _join_nearest(player, candidates, "" if seat.word_by_server else seat.word)
            if table.replaced_by:
                seating.close(table, EndReason.WITHDRAWN)


def accepted_gap(table: Match) -> float:
    """How far from its players' ratings a newcomer's may be."""
    step_time = LIVE_STEP_TIME if table.timing.is_live else SLOW_STEP_TIME
    return FIRST_GAP + GAP_STEP * ((timezone.now() - table.created_at) / step_time)


def _alike(wanted: Match, player: User) -> QuerySet[Match]:
    on_these_terms = Match.objects.filter(**Terms.of(wanted).as_dict(), challenge=False)
    return permissions.for_quick_play(player, on_these_terms).order_by("pk")


def _open(matches: QuerySet[Match]) -> QuerySet[Match]:
    return matches.filter(status=Status.OPEN, expires_at__gt=timezone.now())


def _near_enough(player: User, waiting: QuerySet[Match]) -> list[Match]:
    """The nearest first, and among equals the one that has waited longest."""
    others = permissions.joinable(player, waiting).exclude(seats__user=player)
    found = list(others.prefetch_related("seats")[:MAX_TABLES_COMPARED])
    ratings = lookup.ratings_of([player.pk, *(seat.user_id for table in found for seat in table.seating)])

    def gap(table: Match) -> float:
        own = ratings[player.pk, table.game].exact
        return max(
            abs(ratings[seat.user_id, table.game].exact - own) for seat in table.seating if seat.user_id
        )

    return sorted((table for table in found if gap(table) <= accepted_gap(table)), key=gap)


def _join_nearest(player: User, candidates: Sequence[Match], word: str) -> Match | None:
    for table in candidates[:MAX_TABLES_TRIED]:
        with suppress(Conflict, Forbidden):
            return tables.join(table.pk, player, word=word, only_rated=True, quick=True)
    return None
