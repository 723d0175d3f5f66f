"""The live tables and matches that every page of a player must know about."""

from typing import NamedTuple

from django.utils import timezone

from accounts.models import User
from games.models import Match, Seat

MAX_KEPT_OPEN = 5


class Calls(NamedTuple):
    awaited_at: int | None
    """The id of a match that waits for them to come. Its notice is gone if a hidden tab has opened it."""
    challenge: Match | None
    """The newest that they have yet to answer."""
    kept_open: list[int]
    """The ids of their own tables that their page renews: only the one on screen while they play live."""


def of(user: User, watching: int | None) -> Calls:
    """`watching` is the id of the table or match on screen, which needs no call. One query."""
    live = Match.live_now()
    seats = Seat.objects.filter(user=user, left="", match__in=live.exclude(expires_at__lte=timezone.now()))
    seats = seats.select_related("match").order_by("-match")
    elsewhere = [seat for seat in seats if seat.match_id != watching]
    awaited = (seat.match_id for seat in elsewhere if seat.is_awaited and not seat.match.traits.is_paired)
    challenges = (seat.match for seat in elsewhere if not seat.accepted)
    hosted = [seat.match_id for seat in seats if seat.match.host_id == user.pk and not seat.match.started_at]
    is_playing = any(seat.match.started_at for seat in seats)
    kept_open = [
        pk for place, pk in enumerate(hosted) if pk == watching or (place < MAX_KEPT_OPEN and not is_playing)
    ]
    return Calls(next(awaited, None), next(challenges, None), kept_open)
