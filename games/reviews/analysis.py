"""Working through the queue of reviews.

A worker claims one for a short while and keeps renewing the claim, so after a crash it soon comes free.
"""

import logging
import time
import uuid
from collections.abc import Mapping
from datetime import timedelta

from django.db import OperationalError
from django.db.models import QuerySet
from django.utils import timezone

from games import push
from games.thinking import tasks
from games.thinking.processes import Pool

from .models import Review
from .requests import SIGNAL

logger = logging.getLogger(__name__)

CLAIM = timedelta(seconds=15)
RENEW_SECONDS = 0.5
ATTEMPTS = 3

# Nicer than the process that plays the computer's turns, so the system serves those first.
pool = Pool(size=1, niceness=10, timeout_seconds=120, idle_seconds=10)


class ClaimLost(Exception):
    """Another worker has taken over, or the match is gone."""


def analyse_due() -> None:
    while review := _claim_next():
        try:
            _write(review, status=Review.Status.DONE, percent=100, result=_analyse(review))
        except ClaimLost:
            continue
        except OperationalError:
            raise  # The database is at fault, not this match.
        except Exception:
            logger.exception("The review of match %s failed", review.pk)
            failures = review.failures + 1
            status = Review.Status.FAILED if failures >= ATTEMPTS else Review.Status.PENDING
            _held(review).update(status=status, failures=failures, claim=None, claimed_until=timezone.now())
            push.signal_match(review.pk, SIGNAL)


def _claim_next() -> Review | None:
    now = timezone.now()
    free = Review.objects.filter(status=Review.Status.PENDING, claimed_until__lte=now)
    while review := free.order_by("requested_at").select_related("match").first():
        review.claim = uuid.uuid4()
        if free.filter(pk=review.pk).update(claim=review.claim, claimed_until=now + CLAIM, percent=0):
            return review
    return None


def _analyse(review: Review) -> Mapping[str, object]:
    match, renewed = review.match, 0.0

    def progress(done: float) -> None:
        nonlocal renewed
        if time.monotonic() - renewed >= RENEW_SECONDS:
            renewed = time.monotonic()
            _write(review, percent=int(100 * done), claimed_until=timezone.now() + CLAIM)

    events = list(match.events.values_list("text", flat=True))
    game = tasks.Game(match.entry.brain, match.rules)
    return pool.run(tasks.analyse, game, match.players, events, progress=progress)


def _write(review: Review, **fields: object) -> None:
    if not _held(review).update(**fields):
        raise ClaimLost
    push.signal_match(review.pk, SIGNAL)


def _held(review: Review) -> QuerySet[Review]:
    return Review.objects.filter(pk=review.pk, claim=review.claim)
