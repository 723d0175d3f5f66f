"""An action's effect on ratings. If many results came after, a thread works it out while the page polls.

Progress and the result are in the cache, which all servers share. If the thread dies, its entry expires and
the next poll starts again.
"""

import logging
import threading
from collections.abc import Callable
from typing import NamedTuple

from django.core.cache import cache
from django.db import connection

from accounts.models import User
from config.server import activity
from games import catalog
from games.ratings import preview, rebuild

logger = logging.getLogger(__name__)

PROGRESS_KEPT_SECONDS = 15
RESULT_KEPT_SECONDS = 120

Compute = Callable[[], preview.Effect | None]

_one_at_a_time = threading.Lock()


class Ratings(NamedTuple):
    effect: preview.Effect | None = None
    percent: int | None = None
    """How far the work has come, until it is done."""
    failed: bool = False


class _Stored(NamedTuple):
    """An effect as ids, so that no account is copied into the cache."""

    shifts: list[tuple[int, str, float, float, bool]]
    unlisted: int

    @classmethod
    def of(cls, effect: preview.Effect) -> "_Stored":
        shifts = [(s.user.pk, s.game.slug, s.before, s.after, s.direct) for s in effect.shifts]
        return cls(shifts, effect.unlisted)

    def load(self) -> preview.Effect:
        users = User.objects.in_bulk([shift[0] for shift in self.shifts])
        shifts = [
            preview.Shift(users[pk], catalog.GAMES[game], before, after, direct)
            for pk, game, before, after, direct in self.shifts
        ]
        return preview.Effect(shifts, self.unlisted)


class _TooLong(Exception):
    pass


def look_up(digest: str, compute: Compute) -> Ratings:
    """`digest` names the preview. Starts the work in the background if that is needed."""
    key = f"ratings-preview:{digest}"
    if found := cache.get(key):
        return Ratings(found.load()) if isinstance(found, _Stored) else found
    try:
        with preview.reporting_to(_stop_if_long):
            return Ratings(compute())
    except _TooLong:
        pass
    # While another preview is being worked out, this one stays at 0% and a later poll starts it.
    if _one_at_a_time.acquire(blocking=False):
        cache.set(key, Ratings(percent=0), PROGRESS_KEPT_SECONDS)
        threading.Thread(target=_work_out, args=(key, compute), name="preview", daemon=True).start()
    return Ratings(percent=0)


def _stop_if_long(done: int, total: int) -> None:
    if total > rebuild.MAX_RESULTS_IN_REQUEST:
        raise _TooLong


def _work_out(key: str, compute: Compute) -> None:
    def report(done: int, total: int) -> None:
        cache.set(key, Ratings(percent=min(100 * done // max(total, 1), 99)), PROGRESS_KEPT_SECONDS)
        activity.urgent.wait_until_idle()

    try:
        with preview.reporting_to(report):
            effect = compute()
        cache.set(key, _Stored.of(effect) if effect else Ratings(), RESULT_KEPT_SECONDS)
    except Exception:
        logger.exception("A preview of ratings failed")
        cache.set(key, Ratings(failed=True), PROGRESS_KEPT_SECONDS)
    finally:
        connection.close()
        _one_at_a_time.release()
