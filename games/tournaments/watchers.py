"""How often a tournament's page renews itself. A crowd asks less often, to spare the server."""

import time
from math import ceil

from django.core.cache import cache

from .models import Tournament

POLL_SECONDS, SLOW_POLL_SECONDS, MAX_POLL_SECONDS = 3, 20, 30
WATCHERS_PER_STEP = 40
"""Each further group of this size adds `POLL_SECONDS`."""
WINDOW_SECONDS = 30


def count_in(tournament: Tournament, seconds_watched: int | None) -> int:
    """Count a poll that came after that wait, or with None a new page. Returns the seconds until the next.

    The seconds watched in a window, divided by its length, are the number of watchers. A new page
    counts for half a window at once, so that a crowd is known before it polls.
    """
    window = int(time.time() // WINDOW_SECONDS)
    key, earlier_key = (f"watched:{tournament.pk}:{number}" for number in (window, window - 1))
    counted = cache.get_many([key, earlier_key])
    added = WINDOW_SECONDS // 2 if seconds_watched is None else min(seconds_watched, MAX_POLL_SECONDS)
    total = counted.get(key, 0) + added
    cache.set(key, total, 2 * WINDOW_SECONDS)  # A count that is lost in a race does no harm.
    watchers = max(total, counted.get(earlier_key, 0)) / WINDOW_SECONDS
    shortest = SLOW_POLL_SECONDS if tournament.is_slow else POLL_SECONDS
    return min(max(POLL_SECONDS * ceil(watchers / WATCHERS_PER_STEP), shortest), MAX_POLL_SECONDS)
