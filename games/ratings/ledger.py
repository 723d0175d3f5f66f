"""Entering a result as its match ends."""

from collections.abc import Iterable

from django.db import transaction
from django.utils import timezone

from games.models import Match, Status

from . import bulk, standings
from .careers import Line, Result, rate
from .models import Entry, Ladder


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
    careers = standings.load(ladder, places)
    write(match.game, rate(Result(match.pk, match.ended_at or timezone.now(), places), careers))
    standings.store(ladder, careers)
    ladder.save(update_fields=["census"])


def last_order(game: str) -> int:
    entered = Match.objects.filter(game=game, finish_order__isnull=False).order_by("-finish_order")
    return entered.values_list("finish_order", flat=True).first() or 0


def write(game: str, lines: Iterable[Line], *, numbered: bool = False) -> None:
    """`numbered` says that the stored rows have the right numbers, which spares rewriting their index."""
    rows = [(*line, game) for line in lines]
    keep = ("number", "game") if numbered else ()
    bulk.upsert(Entry, Line._fields[:2], (*Line._fields[2:], "game"), rows, keep)
