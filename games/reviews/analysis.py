"""The worker job that analyses queued reviews.

A claim is short and renewed often, so another worker takes over soon after a crash.
"""

import time
from typing import TYPE_CHECKING

from django.utils import timezone

from games.background.claims import RowClaim
from games.background.searches import SearchPool
from games.live import push
from games.thinking import tasks

from .models import Review
from .requests import SIGNAL

if TYPE_CHECKING:  # Importing it would load numpy.
    from games.bots.review import Review as ReviewResult

CLAIM_SECONDS = 15
RENEW_SECONDS = 0.5
MAX_ATTEMPTS = 3

# A lower CPU priority than the computer's turns, so that those run first.
pool = SearchPool(size=1, niceness=10, timeout_seconds=120, idle_seconds=10)


def analyse_due() -> None:
    while claimed := _claim_next():
        review, claim = claimed
        with claim.attempt(f"The review of match {review.pk} failed"):
            claim.renew(status=Review.Status.DONE, percent=100, result=_analyse(review, claim))
        if claim.failures >= MAX_ATTEMPTS:
            claim.held.filter(status=Review.Status.PENDING).update(status=Review.Status.FAILED)
        push.signal_match(review.pk, SIGNAL)


def _claim_next() -> tuple[Review, RowClaim] | None:
    free = Review.objects.filter(status=Review.Status.PENDING, claimed_until__lte=timezone.now())
    while review := free.order_by("requested_at", "pk").select_related("match").first():
        claim = RowClaim(Review.objects.filter(pk=review.pk), CLAIM_SECONDS, retry_seconds=[0])
        if claim.take(status=Review.Status.PENDING):
            return review, claim
    return None


def _analyse(review: Review, claim: RowClaim) -> "ReviewResult":
    match, renewed = review.match, 0.0

    def progress(done: float) -> None:
        nonlocal renewed
        if time.monotonic() - renewed >= RENEW_SECONDS:
            renewed = time.monotonic()
            claim.renew(percent=int(100 * done))
            push.signal_match(review.pk, SIGNAL)

    events = list(match.events.values_list("text", flat=True))
    game = tasks.Game(match.catalog_game.brain, match.rules)
    return pool.run(tasks.analyse, game, match.players, events, match.original_events, progress=progress)
