"""Which actions came by API token. Old events were never marked, so nothing here says "by hand"."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.db.models import Count, F, Q

from accounts.models import User
from games.models import Event, Kind, LeaveReason, Match, Seat
from games.models.ending import LEAVE


class TokenUse(NamedTuple):
    seat: Seat
    by_token: int
    actions: int


def by_seat(match: Match) -> list[TokenUse]:
    """For the seats that sent any. A forced event is no action, nor is a timeout or a removal."""
    resigned = [seat.colour for seat in match.seating if seat.left == LeaveReason.RESIGNED]
    actions = match.events.filter(
        ~Q(text__startswith=f"{LEAVE} ") | Q(actor__in=resigned),
        chosen=True,
        position__gte=match.original_events,
    )
    actors = actions.order_by().values_list("actor")
    rows = actors.annotate(sent=Count("pk", filter=Q(by_token=True)), total=Count("pk"))
    counts = {colour: (by_token, total) for colour, by_token, total in rows if by_token}
    return [TokenUse(seat, *counts[seat.colour]) for seat in match.seating if seat.colour in counts]


def export(user: User) -> list[dict[str, Any]]:
    """The positions of their own, in each match's log. On one device, the host sends every seat's."""
    own = Q(actor=F("match__seats__colour")) | Q(match__kind=Kind.ONE_DEVICE, match__host=user)
    events = Event.objects.filter(own, match__seats__user=user, by_token=True).order_by("match", "position")
    positions = defaultdict(list)
    for match_id, position in events.values_list("match", "position"):
        positions[match_id].append(position)
    return [{"match": match_id, "events": each} for match_id, each in positions.items()]
