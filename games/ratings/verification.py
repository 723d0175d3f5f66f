"""Comparing a ladder with what its results give, while play goes on. Nothing here changes a rating."""

from collections.abc import Collection, Iterator

from django.db import transaction
from django.db.models import Count

from . import bulk, standings
from .careers import Career
from .models import Entry, Ladder, Shelf
from .replay import Replay


def problems(game: str) -> list[str]:
    """What differs, in English for an operator. Empty when the ladder is right."""
    if order := Ladder.read(game).stale_from:
        return [f"result {order} has changed, and its rebuild has not finished"]
    replay = Replay(game, 1)
    found = list(_ledger_faults(replay))
    strays = Entry.objects.filter(game=game, match__finish_order=None).values_list("match", flat=True)
    found += [f"match {pk} has ledger rows but no finishing order" for pk in strays.distinct()]
    ladder = Ladder.read(game)
    everyone = sorted({*replay.careers, *ladder.rows.values_list("user_id", flat=True)})
    suspects = [pk for ids in bulk.batches(everyone) for pk in _differing(ladder, replay, ids)]
    # A match that finished meanwhile looks like a fault, so look again with the ladder held still.
    for ids in bulk.batches(suspects):
        with transaction.atomic():
            ladder = Ladder.lock(game)
            found += _ledger_faults(replay)
            found += [f"the standing of user {pk} is wrong" for pk in _differing(ladder, replay, ids)]
    if not _census_holds(Ladder.read(game)):
        with transaction.atomic():
            if not _census_holds(Ladder.lock(game)):
                found.append("the counts behind the ranks are wrong")
    return found


def _ledger_faults(replay: Replay) -> Iterator[str]:
    while stretch := replay.advance():
        missing, misrated, extra = stretch.faults()
        unwanted = Entry.objects.filter(pk__in=extra).values_list("match", flat=True)
        for pk in sorted({*(line.match_id for line in missing + misrated), *unwanted}):
            yield f"the ledger is wrong for match {pk}"


def _differing(ladder: Ladder, replay: Replay, user_ids: Collection[int]) -> list[int]:
    stored = standings.load(ladder, user_ids)
    return [pk for pk in user_ids if stored[pk] != replay.careers.get(pk, Career())]


def _census_holds(ladder: Ladder) -> bool:
    counted = Ladder()
    rows = ladder.rows.exclude(shelf=Shelf.HIDDEN).values_list("shelf", "level").annotate(Count("pk"))
    for shelf, level, count in rows:
        standings.count(counted, shelf, level, count)
    return counted.census == ladder.census
