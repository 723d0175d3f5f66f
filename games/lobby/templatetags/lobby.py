"""Filters and tags for the lobby's pages, and the rematch button for the match page."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from django import template

from accounts.models import User
from games import catalog
from games.lobby.listings import OwnMatches
from games.models import Match, Seat, ending
from games.ratings.lookup import Rating
from games.services import guests, lobby

register = template.Library()


@register.filter
def seat_of(match: Match, user: User) -> Seat | None:
    return match.seat_of(user)


@register.filter
def free_seats(match: Match) -> int:
    return match.players - len(match.seating)


@register.filter
def places(match: Match) -> list[tuple[str, Seat | None]]:
    """Each colour in turn order, with its seat unless that is empty."""
    seats = {seat.colour: seat for seat in match.seating}
    return [(colour, seats.get(colour)) for colour in match.colours]


@register.filter
def winners(match: Match) -> list[Seat]:
    return [match.seat(colour) for colour in ending.winners(match)]


@register.filter
def why_ended(match: Match) -> str:
    end = ending.of(match)
    return end.why() if end else ""


@register.filter
def rating_of(ratings: Mapping[tuple[int, str], Rating], seat: Seat) -> Rating | None:
    """Only a player's settled rating. A provisional one would tell a newcomer nothing."""
    rating = (
        ratings[seat.user.pk, seat.match.game] if seat.user and seat.user.kind == User.Kind.PERSON else None
    )
    return rating if rating and not rating.provisional else None


@register.filter
def unread_in(counts: Mapping[int, int], match: Match) -> int:
    return counts.get(match.pk, 0)


@register.simple_tag
def all_games() -> list[catalog.Game]:
    return list(catalog.GAMES.values())


@register.inclusion_tag("lobby/rematch_button.html", takes_context=True)
def rematch_button(context: template.Context, match: Match) -> dict[str, Any]:
    """Shows nothing until the match is over, or to someone who did not play it."""
    user = context["user"]
    plays = match.seat_of(user) is not None
    offer = lobby.offered_rematch(match) if plays and match.is_over else None
    return {"match": match, "plays": plays, "offer": offer, "own": offer and offer.seat_of(user)}


@register.inclusion_tag("lobby/own_pages.html")
def own_pages(own: OwnMatches, name: str) -> dict[str, Any]:
    """Links to the pages beside one list of the home page. The other lists keep their pages."""
    page = own.pages[name]
    numbers = {each: other.number for each, other in own.pages.items() if other.number > 1}

    def link(number: int) -> str:
        return f"?{urlencode(numbers | {name: number})}#{name}-title"

    return {
        "name": name,
        "page": page,
        "previous": page.has_previous() and link(page.number - 1),
        "next": page.has_next() and link(page.number + 1),
    }


@register.inclusion_tag("lobby/guest_note.html", takes_context=True)
def guest_note(context: template.Context, next_url: str) -> dict[str, Any]:
    """Tells a guest how to keep their matches. Signing up leads back to `next_url`."""
    user = context["user"]
    is_guest = user.is_authenticated and user.is_guest
    until = guests.kept_until(user) if is_guest else None
    return {"until": until, "next": next_url, "request": context.get("request")}
