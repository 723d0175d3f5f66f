"""Making ratings follow results again after an old result has changed, while play goes on.

The ledger is corrected in place, a few hundred rows to a transaction. Standings change all at once: a few
are written under the last lock, and many are drafted as the spare edition, which that lock makes live.
The stale mark goes in the same transaction, so a rebuild that dies anywhere is simply done again.
"""

import math
import time
from collections.abc import Iterable

from django.db import transaction

from games.models import Match

from . import bulk, farming, ledger, standings
from .lease import Lease
from .models import Entry, Ladder, Standing
from .replay import Faults, Replay

AT_ONCE = 2000
"""With at most this many results to go through, whoever changed one waits for the new ratings."""
WAIT_FOR_OTHER_REBUILD_SECONDS = 5
CATCH_UP = 25
"""The most results that are rated under the last lock."""


def results_changed(matches: Iterable[Match]) -> None:
    """Call in the transaction that voids, restores or re-places finished matches, once all are locked.

    The ratings follow as it commits, or through the worker when much history has to be gone through.
    """
    orders: dict[str, list[int]] = {}
    for match in matches:
        if match.finish_order is not None:
            orders.setdefault(match.game, []).append(match.finish_order)
    for game in sorted(orders):
        _mark_stale(game, min(orders[game]))
    if orders:
        transaction.on_commit(_repair_if_quick, robust=True)


def repair_stale() -> None:
    """Worker job: rebuild every stale ladder that nobody else is rebuilding."""
    for game in list(Ladder.objects.filter(stale_from__isnull=False).values_list("pk", flat=True)):
        _repair(game, wait_seconds=0)


def rebuild(game: str) -> None:
    """Recompute a whole ladder from its results, trusting nothing else."""
    _mark_stale(game, 1)
    _repair(game, wait_seconds=math.inf)


def _mark_stale(game: str, order: int) -> None:
    with transaction.atomic():
        ladder = Ladder.lock(game)
        ladder.stale_from = min(order, ladder.stale_from or order)
        ladder.claim, ladder.claimed_until = "", None
        ladder.save(update_fields=["stale_from", "claim", "claimed_until"])


def _repair_if_quick() -> None:
    for ladder in Ladder.objects.defer("census"):
        if ladder.stale_from and ledger.last_order(ladder.game) - ladder.stale_from < AT_ONCE:
            _repair(ladder.game, WAIT_FOR_OTHER_REBUILD_SECONDS)


def _repair(game: str, wait_seconds: float) -> None:
    """Rebuild until the ladder is fresh, waiting at most `wait_seconds` for another rebuild."""
    give_up = time.monotonic() + wait_seconds
    while Ladder.objects.filter(pk=game, stale_from__isnull=False).exists():
        lease = Lease(game)
        if lease.take(stale_from__isnull=False):
            with lease.attempt(log=None):
                _rebuild(Ladder.read(game), lease)
                lease.release()
        elif time.monotonic() < give_up:
            time.sleep(0.05)
        else:
            return


def _rebuild(live: Ladder, lease: Lease) -> None:
    replay = Replay(live.game, live.stale_from or 1)
    whole = replay.start == 1
    if whole:
        strays = Entry.objects.filter(game=live.game, match__finish_order=None)
        for ids in bulk.batches(list(strays.values_list("pk", flat=True))):
            with lease.locked():
                Entry.objects.filter(pk__in=ids).delete()
    unsaved = _correct_ledger(replay, lease)
    draft = None
    while True:
        if len(unsaved) > bulk.ROWS or (whole and not draft):
            draft = draft or _new_draft(live, replay, lease)
            for ids in bulk.batches(sorted(unsaved)):
                with lease.locked():
                    standings.store(draft, {pk: replay.careers[pk] for pk in ids})
            unsaved = set()
        with lease.locked():
            if replay.behind() <= CATCH_UP:
                _swap(draft or Ladder.lock(live.game), replay, unsaved)
                return
        unsaved |= _correct_ledger(replay, lease)


def _correct_ledger(replay: Replay, lease: Lease) -> set[int]:
    """Go on until nearly caught up with play. Returns the players met on the way."""
    met = set()
    while stretch := replay.advance():
        met |= stretch.user_ids
        if any(faults := stretch.faults()):
            with lease.locked():
                _mend(replay.game, faults)
        lease.renew_if_due()
        if replay.behind() <= CATCH_UP:
            break
    return met


def _new_draft(live: Ladder, replay: Replay, lease: Lease) -> Ladder:
    """The spare edition, holding the players whom the replay has not met. Its census is in memory."""
    draft = Ladder(game=live.game, edition=1 - live.edition)
    for ids in bulk.batches(list(draft.rows.values_list("pk", flat=True))):
        with lease.locked():
            Standing.objects.filter(pk__in=ids).delete()
    if replay.start > 1:
        untouched = set(live.rows.values_list("user_id", flat=True)) - replay.careers.keys()
        for ids in bulk.batches(sorted(untouched)):
            careers = standings.load(live, ids)
            with lease.locked():
                standings.store(draft, careers)
    return draft


def _swap(ladder: Ladder, replay: Replay, unsaved: set[int]) -> None:
    """Under the lock: rate the last few results, and make `ladder` the live one."""
    while stretch := replay.advance():
        unsaved |= stretch.user_ids
        _mend(replay.game, stretch.faults())
    standings.store(ladder, {pk: replay.careers[pk] for pk in unsaved})
    ladder.stale_from = None
    ladder.save(update_fields=["edition", "census", "stale_from"])
    transaction.on_commit(farming.forget_pairs, robust=True)


def _mend(game: str, faults: Faults) -> None:
    ledger.write(game, faults.missing)
    ledger.write(game, faults.misrated, numbered=True)
    if faults.extra:
        Entry.objects.filter(pk__in=faults.extra).delete()
