"""The right to rebuild one ladder.

Every write of a rebuild first proves that it still has the lease. A result that changes meanwhile takes the
lease away, and so does another rebuild once this one has been silent for a while.
"""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import connection, transaction
from django.utils import timezone

from .models import Ladder

TERM = timedelta(seconds=20)


class LeaseLost(Exception):
    pass


class Lease:
    def __init__(self, game: str) -> None:
        self.game = game
        self.token = secrets.token_hex(16)
        self.mine = Ladder.objects.filter(pk=game, builder=self.token)
        self.renewed = self.rest_until = time.monotonic()

    def take(self) -> Ladder | None:
        """The ladder, provided that it is stale and no other rebuild is at work on it."""
        free = Ladder.objects.filter(pk=self.game, stale_from__isnull=False)
        free.exclude(lease_until__gt=timezone.now()).update(
            builder=self.token, lease_until=timezone.now() + TERM
        )
        return self.mine.first()

    @contextmanager
    def locked(self) -> Iterator[None]:
        """A short transaction under the ladder's lock."""
        if connection.vendor == "sqlite":
            # Its waiting writers poll rather than queue, so leave the lock free for as long as it was used.
            time.sleep(max(0, self.rest_until - time.monotonic()))
        with transaction.atomic():
            if not self.mine.update(lease_until=timezone.now() + TERM):
                raise LeaseLost
            self.renewed = time.monotonic()
            yield
            used = time.monotonic() - self.renewed
        self.rest_until = time.monotonic() + used

    def keep(self) -> None:
        """Show a sign of life during a long run of reading."""
        if time.monotonic() - self.renewed > TERM.total_seconds() / 10:
            with self.locked():
                pass

    def release(self) -> None:
        self.mine.update(builder="", lease_until=None)
