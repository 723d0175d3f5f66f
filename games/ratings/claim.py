"""A rebuild's claim on a ladder, so that only one rebuild writes to it.

A rebuild renews the claim before every write, and stops if it has lost it. The claim is lost when a result
changes meanwhile, or when it expires and another rebuild takes it.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from games.background.claims import RowClaim

from .models import Ladder

CLAIM_SECONDS = 20
RETRY_SECONDS = [2, 10, 60]


class LadderClaim(RowClaim):
    def __init__(self, game: str) -> None:
        super().__init__(Ladder.objects.filter(pk=game), CLAIM_SECONDS, RETRY_SECONDS)
        self._renewed = self._pause_until = time.monotonic()

    @contextmanager
    def locked(self) -> Iterator[None]:
        """A short transaction under the ladder's lock. Raises `ClaimLost`."""
        if connection.vendor == "sqlite":
            # SQLite's waiting writers poll rather than queue, so free the lock for as long as it was held.
            time.sleep(max(0, self._pause_until - time.monotonic()))
        with transaction.atomic():
            self.renew()
            self._renewed = time.monotonic()
            yield
            used = time.monotonic() - self._renewed
        self._pause_until = time.monotonic() + used

    def renew_if_due(self) -> None:
        """Keep the claim from expiring during a long run of reading."""
        if time.monotonic() - self._renewed > CLAIM_SECONDS / 10:
            with self.locked():
                pass
