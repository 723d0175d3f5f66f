"""A match as one caller may see it."""

from dataclasses import replace
from typing import Any

from django.conf import settings

from accounts.models import User
from games.fragments.match import position_of
from games.matches import records
from games.models import Match, Seat, Status, Terms, ending
from games.records import proof

from .auth import Caller


def summary(match: Match, caller: Caller) -> dict[str, Any]:
    places = ending.places(match)
    return {
        "id": match.pk,
        "url": settings.BASE_URL + match.get_absolute_url(),
        **Terms.of(match).as_dict(),
        "rules": match.rules_version,
        "status": match.status,
        "casual_reason": match.casual_reason or None,
        "group": match.group_id,
        "tournament": match.tournament_id,
        "paused": match.paused,
        "revision": match.revision,
        "seq": match.seq,
        "seats": [_seat(seat, places.get(seat.colour)) for seat in match.seating],
        "you": match.colour_of(caller),
        "to_act": match.to_act or None,
        "deadline": match.deadline,
        "winners": ending.winners(match) or None,
        "created_at": match.created_at,
        "ended_at": match.ended_at,
    }


def detail(match: Match, caller: Caller) -> dict[str, Any]:
    own = match.seat_of(caller)
    position = position_of(match, match.colour_of(caller))
    # Someone may have moved since the match was read.
    events = list(match.events.filter(position__lt=match.seq).values_list("text", flat=True))
    view, end = position.view, ending.of(match)
    needs_invite = match.private and not match.group_id
    return summary(match, caller) | {
        "legal": sorted(view.legal()) if position.is_viewers_turn else [],
        "events": events if match.shows_secrets else _redacted(match, events, position.viewer),
        "continued_after": match.inherited,
        "takebacks": match.takebacks,
        "replaced_by": match.replaced_by_id,
        "position": view.describe() if match.seq else None,
        "end_reason": end.reason if end else None,
        "ending": replace(end, names=match.unmarked_names).sentence() if end else None,
        "invite": match.invite if own and needs_invite and match.status == Status.OPEN else None,
        "dice": {
            "method": proof.METHOD,
            "seed_hash": match.seed_hash,
            "seed": match.seed if match.shows_secrets else None,
            "words": {
                seat.colour: {"word": seat.word, "by_server": seat.word_by_server}
                for seat in records.seats_with_shown_words(match, own)
            },
        },
    }


def username(user: User | None, group_id: int | None) -> str | None:
    """Guests and deleted accounts have none, and a child has one only in their groups."""
    return (
        user.username
        if user and user.has_account and (not user.is_child or group_id in user.known_in)
        else None
    )


def _redacted(match: Match, events: list[str], viewer: str | None) -> list[str]:
    # The rules hide nothing once they have ended a match, but one that was replaced still has secrets.
    return match.rules.redact(
        events, match.rules.start(match.players) if match.is_over else match.state, viewer
    )


def _seat(seat: Seat, place: int | None) -> dict[str, Any]:
    return {
        "colour": seat.colour,
        "username": username(seat.user, seat.match.group_id),
        "name": seat.unmarked_name,
        "is_bot": seat.has_bot_account,
        "bot": seat.bot or None,
        "accepted": seat.accepted,
        "left": seat.left or None,
        "place": place,
    }
