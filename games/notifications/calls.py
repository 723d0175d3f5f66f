"""The live tables that every page of a player must know about."""

from typing import NamedTuple

from django.utils import timezone

from accounts.models import User
from games.models import LIVE_CLOCKS, Match, Seat, Status

MAX_KEPT_OPEN = 5


class LiveTables(NamedTuple):
    challenge: Match | None
    """The newest that they have yet to answer."""
    hosted: list[int]
    """The ids of those that their page keeps open."""


def live_tables(user: User, watching: int | None) -> LiveTables:
    """`watching` is the id of the table on screen, which shows its own challenge. One query."""
    tables = Match.objects.filter(status=Status.OPEN, clock__in=LIVE_CLOCKS, expires_at__gt=timezone.now())
    seats = Seat.objects.filter(user=user, match__in=tables).select_related("match").order_by("-match")
    challenges = [seat.match for seat in seats if not seat.accepted and seat.match_id != watching]
    hosted = [seat.match_id for seat in seats if seat.match.host_id == user.pk]
    return LiveTables(next(iter(challenges), None), hosted[:MAX_KEPT_OPEN])
