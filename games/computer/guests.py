"""Moving a guest's matches to an account, and deleting old guests. No other code deletes a match."""

import operator
from datetime import datetime, timedelta
from functools import reduce

from django.db import transaction
from django.db.models import Exists, Max, OuterRef, Q
from django.utils import timezone

from accounts.models import User
from games.background import claims
from games.live import push
from games.models import Match, Seat
from games.services.locking import locked, publish

GUEST_LIFETIME = timedelta(days=30)
"""Counted from when they last played."""
_TIMES_OF_PLAY = ("created_at", "turn_started_at", "ended_at")


@transaction.atomic
def hand_over_matches(guest: User, account: User) -> None:
    """For a guest who logs in to an account. Guests only play the computer, so this affects nobody else."""
    if not User.objects.select_for_update().filter(pk=guest.pk, kind=User.Kind.GUEST).first():
        return
    for match_id in sorted(guest.seats.values_list("match_id", flat=True)):
        with locked(match_id) as match:
            match.seats.filter(user=guest).update(user=account)
            match.host = account
            publish(match)


def kept_until(guest: User) -> datetime:
    latest = Match.objects.filter(seats__user=guest).aggregate(*map(Max, _TIMES_OF_PLAY))
    return max([guest.date_joined, *filter(None, latest.values())]) + GUEST_LIFETIME


def clear_old_guests() -> None:
    long_ago = timezone.now() - GUEST_LIFETIME
    played_since = reduce(operator.or_, (Q(**{f"match__{time}__gte": long_ago}) for time in _TIMES_OF_PLAY))
    old = User.objects.filter(
        ~Exists(Seat.objects.filter(played_since, user=OuterRef("pk"))),
        kind=User.Kind.GUEST,
        date_joined__lt=long_ago,
    )
    claims.run_each(old.order_by("date_joined").values_list("pk", flat=True), _delete_guest)


@transaction.atomic
def _delete_guest(user_id: int) -> None:
    # Signing up takes the same lock, so a guest who signs up at the last moment is not deleted.
    guest = User.objects.select_for_update().filter(pk=user_id, kind=User.Kind.GUEST).first()
    if guest is None:
        return
    theirs = Match.objects.filter(pk__in=guest.seats.values("match"))
    # Locked first, or the computer could add an event between the log's deletion and the match's.
    Match.objects.filter(pk__in=list(theirs.select_for_update().values_list("pk", flat=True))).delete()
    push.disconnect(user_id)
    guest.delete()
