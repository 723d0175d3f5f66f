"""Ratings for other features' pages. Each function makes at most one query."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from games.models import Match, Seat, Status

from . import elo
from .models import Entry, Standing


class Rating(NamedTuple):
    """Prints as "1512", or as "1512?" while it is provisional."""

    exact: float = elo.START_RATING
    matches: int = 0

    def __str__(self) -> str:
        return f"{self.value}?" if self.provisional else str(self.value)

    @property
    def value(self) -> int:
        return elo.rounded(self.exact)

    @property
    def provisional(self) -> bool:
        return self.matches < elo.PROVISIONAL_MATCHES


class Stakes(NamedTuple):
    """The rounded rating changes for each outcome, if the match ended now."""

    rating: Rating
    win: int
    draw: int
    """Sharing first place with everyone still playing."""
    loss: int
    """The worst that can happen: last place, shared with anyone who has left."""


def ratings_of(user_ids: Iterable[int | None]) -> dict[tuple[int, str], Rating]:
    """By (user id, game). Looking up someone who has no rated match gives the starting rating."""
    rows = Standing.objects.live().filter(user__in={pk for pk in user_ids if pk})
    found = rows.values_list("user_id", "ladder_id", "rating", "matches")
    return defaultdict(Rating, {(pk, game): Rating(rating, matches) for pk, game, rating, matches in found})


def changes(match: Match) -> dict[str, Entry]:
    """A finished match's ledger entries by colour. Empty, with no query, if it is casual or unfinished."""
    if not match.rated or match.status != Status.FINISHED:
        return {}
    entries = {entry.user_id: entry for entry in match.rating_entries.all()}
    return {seat.colour: entries[seat.user_id] for seat in match.seating if seat.user_id in entries}


def stakes(match: Match, seat: Seat) -> Stakes | None:
    """What a seat that is still playing a rated match stands to win or lose."""
    if not match.rated or match.status != Status.ACTIVE or seat.left:
        return None
    seats = [seat, *(other for other in match.seating if other.colour != seat.colour)]
    known = ratings_of(each.user_id for each in seats)
    ratings = [known[each.user_id or 0, match.game] for each in seats]

    def change(place: int) -> int:
        # Those still playing share place 2, and those who have left share place 3.
        places = [place, *(3 if other.left else 2 for other in seats[1:])]
        contenders = [elo.Participant(*rating, at) for rating, at in zip(ratings, places, strict=True)]
        return elo.rounded(ratings[0].exact + elo.changes(contenders)[0]) - ratings[0].value

    return Stakes(ratings[0], win=change(1), draw=change(2), loss=change(3))
