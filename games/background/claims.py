"""Claiming a piece of background work, so that one worker does it, and backing off when it fails.

A claim expires by itself, so another worker takes over from one that was killed.
"""

import logging
import uuid
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.core.cache import cache
from django.db import DatabaseError, InterfaceError, OperationalError
from django.db.models import QuerySet
from django.utils import timezone

logger = logging.getLogger(__name__)

FAILURES_KEPT_SECONDS = 3600


class ClaimLost(Exception):
    """The claim has expired and another worker has taken it, or its row has changed or gone."""


class Claim(ABC):
    """Lasts `seconds`. `retry_seconds` has the wait after each failure in a row; its last value repeats."""

    def __init__(self, seconds: float, retry_seconds: Sequence[float]) -> None:
        self.seconds, self.retry_seconds = seconds, retry_seconds
        self.failures = 0

    @abstractmethod
    def take(self) -> bool:
        """False if another worker has it, or it is waiting for a retry. Reads `failures` if it succeeds."""

    @abstractmethod
    def release(self, wait_seconds: float = 0, failures: int = 0) -> None:
        """Let the next worker take it after that wait."""

    def back_off(self) -> None:
        """Count a failure, and release the claim for a retry."""
        wait_seconds = self.retry_seconds[min(self.failures, len(self.retry_seconds) - 1)]
        self.failures += 1
        self.release(wait_seconds, self.failures)

    @contextmanager
    def attempt(self, log: str | None) -> Iterator[None]:
        """Back off if the block fails. The error is logged with this message, or raised if there is none."""
        try:
            yield
        except ClaimLost:
            pass
        except (OperationalError, KeyboardInterrupt):  # Not the row's fault, so no failure is counted.
            with suppress(DatabaseError, InterfaceError):
                self.release(failures=self.failures)
            raise
        except Exception:
            self.back_off()
            if log is None:
                raise
            logger.exception("%s", log)


class RowClaim(Claim):
    """Stored in the row, whose model has the fields `claim`, `claimed_until` and `failures`."""

    def __init__(self, row: QuerySet[Any], seconds: float, retry_seconds: Sequence[float]) -> None:
        super().__init__(seconds, retry_seconds)
        self._row, self._token = row, uuid.uuid4().hex
        self.held = row.filter(claim=self._token)
        """The row, as long as nobody else has claimed it."""

    def take(self, **only_if: object) -> bool:
        """`only_if` are conditions on the row, checked in the same statement."""
        now = timezone.now()
        free = self._row.filter(**only_if).exclude(claimed_until__gt=now)
        if not free.update(claim=self._token, claimed_until=now + timedelta(seconds=self.seconds)):
            return False
        self.failures = self.held.values_list("failures", flat=True).first() or 0
        return True

    def renew(self, **fields: object) -> None:
        """Extend the claim, and write these fields in the same statement. Raises `ClaimLost`."""
        if not self.held.update(claimed_until=timezone.now() + timedelta(seconds=self.seconds), **fields):
            raise ClaimLost

    def release(self, wait_seconds: float = 0, failures: int = 0) -> None:
        self.held.update(claimed_until=timezone.now() + timedelta(seconds=wait_seconds), failures=failures)


class CacheClaim(Claim):
    """Stored in the cache, which costs no database write. Only for work that is safe to do twice."""

    def __init__(self, name: str, seconds: float, retry_seconds: Sequence[float]) -> None:
        super().__init__(seconds, retry_seconds)
        self._key, self._failures_key = f"claim:{name}", f"failures:{name}"

    def take(self) -> bool:
        if not cache.add(self._key, True, self.seconds):
            return False
        self.failures = cache.get(self._failures_key, 0)
        return True

    def release(self, wait_seconds: float = 0, failures: int = 0) -> None:
        if failures:
            cache.set(self._failures_key, failures, FAILURES_KEPT_SECONDS)
        elif self.failures:
            cache.delete(self._failures_key)
        if wait_seconds:
            cache.set(self._key, True, wait_seconds)
        else:
            cache.delete(self._key)


def run_each(ids: Iterable[int], handle: Callable[[int], object]) -> None:
    """Call `handle` on every id. One that fails delays no other, and is tried again after a minute."""
    for pk in list(ids):
        name = f"{handle.__module__}.{handle.__qualname__}:{pk}"
        claim = CacheClaim(name, seconds=5, retry_seconds=[60])
        if claim.take():
            with claim.attempt(f"{name} failed"):
                handle(pk)
                claim.release()
