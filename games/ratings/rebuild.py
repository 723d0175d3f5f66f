"""Recomputing ratings after an old result has changed, while play goes on.

The ledger is corrected in place, a few hundred rows per transaction. Standings change all at once, in the
final transaction: a few are written there directly; many are first written to the unused edition (a draft),
which that transaction makes live. It also clears `stale_from`, so an interrupted rebuild is simply run again.
"""

import math
import time

from django.db import transaction
from django.db.models import QuerySet

from config.database import release_connection
from games.models import Match

from . import bulk, farming, ledger, standings
from .claim import LadderClaim
from .models import Entry, Ladder, Standing
from .replay import LedgerErrors, Replay

MAX_RESULTS_IN_REQUEST = 2000
"""A rebuild of fewer results runs in the request that changed one. A longer one is left to the worker."""
WAIT_FOR_OTHER_REBUILD_SECONDS = 5
MAX_RESULTS_IN_FINAL_TRANSACTION = 25


def result_changed(match: Match) -> None:
    """Ratings are rebuilt right after the commit, or by the worker if many results must be replayed."""
    if match.finish_order is not None:
        _mark_stale(match.game, match.finish_order)
        transaction.on_commit(_repair_if_quick, robust=True)


def is_quick(ladder: Ladder) -> bool:
    """Whether a request brings it up to date, without the worker."""
    return (
        not ladder.stale_from or ledger.last_order(ladder.game) - ladder.stale_from < MAX_RESULTS_IN_REQUEST
    )


def repair_stale() -> None:
    """Worker job: rebuild every stale ladder that nobody else is rebuilding."""
    for game in list(Ladder.objects.filter(stale_from__isnull=False).values_list("pk", flat=True)):
        _repair(game, wait_seconds=0)


def rebuild(game: str) -> None:
    """Recompute a whole ladder from match results alone, ignoring the stored ratings."""
    _mark_stale(game, 1)
    _repair(game, wait_seconds=math.inf)


@transaction.atomic
def _mark_stale(game: str, order: int) -> None:
    ladder = Ladder.lock(game)
    ladder.stale_from = min(order, ladder.stale_from or order)
    ladder.claim, ladder.claimed_until = "", None
    ladder.save(update_fields=["stale_from", "claim", "claimed_until"])


def _repair_if_quick() -> None:
    for ladder in Ladder.objects.defer("census"):
        if ladder.stale_from and is_quick(ladder):
            _repair(ladder.game, WAIT_FOR_OTHER_REBUILD_SECONDS)


def _repair(game: str, wait_seconds: float) -> None:
    """Rebuild until the ladder is up to date, waiting at most `wait_seconds` for another rebuild."""
    give_up = time.monotonic() + wait_seconds
    while Ladder.objects.filter(pk=game, stale_from__isnull=False).exists():
        claim = LadderClaim(game)
        if claim.take(stale_from__isnull=False):
            with claim.attempt(log=None):
                _rebuild(Ladder.read(game), claim)
                claim.release()
        elif time.monotonic() < give_up:
            release_connection()
            time.sleep(0.05)
        else:
            return


def _rebuild(live: Ladder, claim: LadderClaim) -> None:
    replay = Replay(live.game, live.stale_from or 1)
    from_scratch = replay.start == 1
    if from_scratch:
        _delete_in_batches(Entry.objects.filter(game=live.game, match__finish_order=None), claim)
    unsaved = _correct_ledger(replay, claim)
    draft = None
    while True:
        if len(unsaved) > bulk.MAX_ROWS or (from_scratch and not draft):
            draft = draft or _new_draft(live, replay, claim)
            for ids in bulk.batches(sorted(unsaved)):
                with claim.locked():
                    standings.store(draft, {pk: replay.stats[pk] for pk in ids})
            unsaved = set()
        with claim.locked():
            if replay.results_left() <= MAX_RESULTS_IN_FINAL_TRANSACTION:
                _finish_rebuild(draft or Ladder.lock(live.game), replay, unsaved)
                return
        unsaved |= _correct_ledger(replay, claim)


def _delete_in_batches(rows: QuerySet[Entry] | QuerySet[Standing], claim: LadderClaim) -> None:
    for ids in bulk.batches(list(rows.values_list("pk", flat=True))):
        with claim.locked():
            rows.model.objects.filter(pk__in=ids).delete()


def _correct_ledger(replay: Replay, claim: LadderClaim) -> set[int]:
    """Correct entries until only a few results are left. Returns the ids of the players in them."""
    user_ids = set()
    while batch := replay.advance():
        user_ids |= batch.user_ids
        if any(errors := batch.errors()):
            with claim.locked():
                _write_corrections(replay.game, errors)
        claim.renew_if_due()
        if replay.results_left() <= MAX_RESULTS_IN_FINAL_TRANSACTION:
            break
    return user_ids


def _new_draft(live: Ladder, replay: Replay, claim: LadderClaim) -> Ladder:
    """Reset the unused edition to the players whom the replay has not loaded. Its census is not saved."""
    draft = Ladder(game=live.game, edition=1 - live.edition)
    _delete_in_batches(draft.standings, claim)
    if replay.start > 1:
        untouched = set(live.standings.values_list("user_id", flat=True)) - replay.stats.keys()
        for ids in bulk.batches(sorted(untouched)):
            stats = standings.load(live, ids)
            with claim.locked():
                standings.store(draft, stats)
    return draft


def _finish_rebuild(ladder: Ladder, replay: Replay, unsaved: set[int]) -> None:
    """Under the lock: rate the last few results, and make `ladder` the live one."""
    while batch := replay.advance():
        unsaved |= batch.user_ids
        _write_corrections(replay.game, batch.errors())
    standings.store(ladder, {pk: replay.stats[pk] for pk in unsaved})
    ladder.stale_from = None
    ladder.save(update_fields=["edition", "census", "stale_from"])
    transaction.on_commit(farming.clear_cached_pairs, robust=True)


def _write_corrections(game: str, errors: LedgerErrors) -> None:
    ledger.write(game, errors.missing)
    ledger.write(game, errors.wrong_values, keep_numbers=True)
    if errors.extra:
        Entry.objects.filter(pk__in=errors.extra).delete()
