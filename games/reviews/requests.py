"""Asking for a review."""

from contextlib import suppress

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from config import rate_limits
from config.refusals import Conflict, Forbidden
from games import permissions
from games.live import push
from games.matches import being_played
from games.models import Match, Status
from games.records.record import Record, RecordError
from games.records.replay import positions
from games.services.locking import no_such_match

from .models import Review

MAX_REVIEWS_PER_HOUR = 30
SIGNAL = "review"


def why_not_reviewable(match: Match) -> str:
    """Nothing once the match was played and is over. A review of a running match would give hints."""
    if not match.catalog_game.can_review(match.players, match.house.faces):
        return _("With these dice the computer could misjudge the chances, so it gives no review.")
    played = match.status == Status.FINISHED or all(seat.has_acted for seat in match.seating)
    if not (match.shows_secrets and match.started_at and played):
        return _("A match can be reviewed once it has been played and is over.")
    return ""


def ask(match: Match, user: User, address: str) -> None:
    """Queue the match, unless it is queued or analysed already. Raises `Refusal`."""
    if not permissions.may_see_match(user, match):
        raise no_such_match()
    if why_not := why_not_reviewable(match):
        raise Conflict("not_reviewable", why_not)
    reviews = Review.objects.filter(match=match)
    if reviews.exclude(status=Review.Status.FAILED).exists():
        return
    if user.is_guest and match.seat_of(user) is None:
        raise Forbidden("guest", _("Guests can only ask for reviews of their own matches."))
    # Anyone can create many guest accounts, so guests at one IP address share a limit.
    key = f"review:{address if user.is_guest else user.pk}"
    message = _("You can ask for %(limit)d reviews an hour. Please try again later.")
    rate_limits.enforce(key, MAX_REVIEWS_PER_HOUR, 3600, "too_many_reviews", message)
    record = Record(match.rules, match.players, tuple(match.events.values_list("text", flat=True)))
    with suppress(RecordError):  # The review of a damaged log fails by itself.
        being_played.refuse_copy(match, enumerate(positions(record)))
    Review.objects.get_or_create(match=match)
    reviews.filter(status=Review.Status.FAILED).update(
        status=Review.Status.PENDING, failures=0, requested_at=timezone.now()
    )
    push.signal_match(match.pk, SIGNAL)


def count_ahead(review: Review) -> int:
    """Of a waiting review: those that are being analysed, and those that a worker would take before it."""
    earlier = Q(requested_at__lt=review.requested_at) | Q(requested_at=review.requested_at, pk__lt=review.pk)
    others = Review.objects.filter(status=Review.Status.PENDING).exclude(pk=review.pk)
    return others.filter(earlier | Q(claimed_until__gt=timezone.now())).count()
