"""Checking stored ratings against a replay of the results, during play. Nothing here changes a rating."""

from collections.abc import Collection, Iterator

from django.db import transaction
from django.db.models import Count

from . import bulk, standings
from .models import Entry, Ladder, Shelf
from .replay import Replay
from .stats import PlayerStats


def problems(game: str) -> list[str]:
    """What differs, in English for an operator. Empty when the ladder is right."""
    if order := Ladder.read(game).stale_from:
        return [f"result {order} has changed, and its rebuild has not finished"]
    replay = Replay(game, 1)
    found = list(_ledger_problems(replay))
    orphans = Entry.objects.filter(game=game, match__finish_order=None).values_list("match", flat=True)
    found += [f"match {pk} has ledger rows but no finishing order" for pk in orphans.distinct()]
    ladder = Ladder.read(game)
    everyone = sorted({*replay.stats, *ladder.standings.values_list("user_id", flat=True)})
    suspects = [pk for ids in bulk.batches(everyone) for pk in _differing(ladder, replay, ids)]
    # A match that finished meanwhile looks like an error, so check again with the ladder locked.
    for ids in bulk.batches(suspects):
        with transaction.atomic():
            ladder = Ladder.lock(game)
            found += _ledger_problems(replay)
            found += [f"the standing of user {pk} is wrong" for pk in _differing(ladder, replay, ids)]
    if not _census_is_right(Ladder.read(game)):
        with transaction.atomic():
            if not _census_is_right(Ladder.lock(game)):
                found.append("the counts behind the ranks are wrong")
    return found


def _ledger_problems(replay: Replay) -> Iterator[str]:
    while batch := replay.advance():
        missing, wrong_values, extra = batch.errors()
        unwanted = Entry.objects.filter(pk__in=extra).values_list("match", flat=True)
        for pk in sorted({*(row.match_id for row in missing + wrong_values), *unwanted}):
            yield f"the ledger is wrong for match {pk}"


def _differing(ladder: Ladder, replay: Replay, user_ids: Collection[int]) -> list[int]:
    stored = standings.load(ladder, user_ids)
    return [pk for pk in user_ids if stored[pk] != replay.stats.get(pk, PlayerStats())]


def _census_is_right(ladder: Ladder) -> bool:
    counted = Ladder()
    rows = ladder.standings.exclude(shelf=Shelf.HIDDEN).values_list("shelf", "level").annotate(Count("pk"))
    for shelf, level, count in rows:
        standings.adjust_census(counted, shelf, level, count)
    return counted.census == ladder.census
