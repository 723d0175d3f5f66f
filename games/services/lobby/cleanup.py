"""Closing and leaving tables in bulk. Each is checked again under its lock, as it may have started."""

from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.background import claims
from games.models import EndReason, Match, Seat, Status
from games.services.locking import locked

from . import seating, tables


def withdraw_all(user: User, among: Q | None = None) -> None:
    """Take a user away from every table that has not started, closing their own and their challenges."""
    seats = Seat.objects.filter(among or Q(), user=user, match__status=Status.OPEN)
    for match_id in sorted(seats.values_list("match_id", flat=True)):
        with locked(match_id) as match:
            if match.status == Status.OPEN and (seat := match.seat_of(user)):
                tables.vacate(match, seat, by_choice=False)


def expire_stale() -> None:
    stale = Match.objects.filter(status=Status.OPEN, expires_at__lte=timezone.now())
    claims.run_each(stale.values_list("pk", flat=True), expire)


def expire(match_id: int) -> None:
    with locked(match_id) as match:
        if match.status == Status.OPEN and match.expires_at and match.expires_at <= timezone.now():
            seating.close(match, EndReason.EXPIRED)
