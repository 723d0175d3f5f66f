"""The names that people typed for the seats of their practice matches."""

from django.db.models import F

from accounts.models import User
from games.models import Seat


def erase(user: User) -> None:
    """A seat without an account must keep some name, so it gets its colour's letter."""
    seats = Seat.objects.filter(match__in=user.seats.values("match")).exclude(nickname="")
    seats.filter(user=None).update(nickname=F("colour"))
    seats.filter(user=user).update(nickname="")
