"""Rating a match when it ends, and writing its ledger entries."""

from collections.abc import Iterable

from django.db import transaction
from django.utils import timezone

from games.models import Match, Status

from . import bulk, standings
from .models import Entry, Ladder
from .stats import LedgerRow, Result, rate


def match_ended(match: Match) -> None:
    if match.status == Status.FINISHED and match.rated:
        enter(match)


@transaction.atomic(savepoint=False)
def enter(match: Match) -> None:
    """Rate a locked, rated match whose seats have their places, in the transaction that finishes it.

    The ladder stays locked until that commits, so results commit in their finishing order and each starts
    from the ratings that the one before left. Entering a match again does nothing.
    """
    ladder = Ladder.lock(match.game)
    order = last_order(match.game) + 1
    if not Match.objects.filter(pk=match.pk, finish_order=None).update(finish_order=order):
        match.refresh_from_db(fields=["finish_order"])
        return
    match.finish_order = order
    places = {seat.user_id: seat.place for seat in match.seating if seat.user_id and seat.place}
    stats = standings.load(ladder, places)
    write(match.game, rate(Result(match.pk, match.ended_at or timezone.now(), places), stats))
    standings.store(ladder, stats)
    ladder.save(update_fields=["census"])


def last_order(game: str) -> int:
    """The highest `Match.finish_order` of this game, or 0."""
    entered = Match.objects.filter(game=game, finish_order__isnull=False).order_by("-finish_order")
    return entered.values_list("finish_order", flat=True).first() or 0


def write(game: str, rows: Iterable[LedgerRow], *, keep_numbers: bool = False) -> None:
    """Insert or update entries. `keep_numbers` leaves stored numbers alone, to save rewriting their index."""
    values = [(*row, game) for row in rows]
    keep = ("number", "game") if keep_numbers else ()
    bulk.upsert(Entry, LedgerRow._fields[:2], (*LedgerRow._fields[2:], "game"), values, keep)
