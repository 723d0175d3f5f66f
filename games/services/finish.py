"""The one path by which a match ends."""

from collections.abc import Mapping

from django.utils import timezone

from games.models import EndReason, Match, Seat, Status

from . import subscriptions
from .locking import publish


def finish(match: Match, places: Mapping[str, int], reason: EndReason) -> None:
    """Give a locked match its result. Places, ratings and notices commit together or not at all."""
    for seat in match.seating:
        seat.place = places[seat.colour]
    Seat.objects.bulk_update(match.seating, ["place"])
    _close(match, Status.FINISHED, reason)


def cancel(match: Match, reason: EndReason) -> None:
    """End a locked table or match without a result."""
    _close(match, Status.CANCELLED, reason)


def stop(match: Match) -> None:
    """Void a locked match that is still running. It ends for good."""
    _close(match, Status.VOIDED, EndReason.STOPPED)


def _close(match: Match, status: Status, reason: EndReason) -> None:
    match.status = status
    match.end_reason = reason
    match.ended_at = timezone.now()
    match.to_act = ""
    match.paused = match.awaits_players = False
    match.position_key = None
    match.deadline = match.time_held = match.turn_started_at = match.expires_at = None
    for react in subscriptions.WHEN_A_MATCH_ENDS:
        react(match)
    publish(match)
