"""The calls that return paginated lists."""

from typing import Any

from django.db.models import Prefetch
from django.utils.translation import gettext as _
from ninja import Query, Router
from pydantic import BaseModel, Field

from config.refusals import NotFound
from games import catalog
from games.models import Match, Seat, Status
from games.ratings import listing
from games.ratings.leaderboard import Leaderboard

from . import schemas, serializers
from .auth import PUBLIC, OptionalToken, OptionalTokenRequest, TokenRequest
from .errors import or_error

router = Router(tags=["lists"])


class Paging(BaseModel):
    page: int = Field(1, ge=1, le=1_000_000)
    page_size: int = Field(25, ge=1, le=100)


class MatchFilter(Paging):
    my_turn: bool = Field(False, description="Only the matches that wait for your action.")
    status: Status | None = None


class LeaderboardFilter(Paging):
    search: str = Field("", max_length=150, description="Part of a name.")
    idle: bool = Field(False, description="Include players who have not played lately.")
    bots: bool = Field(False, description="List the bot accounts, which are ranked apart, and not people.")


@router.get("me/matches", response=or_error(schemas.Matches))
def my_matches(request: TokenRequest, query: Query[MatchFilter]) -> dict[str, Any]:
    """Your tables and matches, newest first."""
    user = request.auth
    matches = Match.objects.filter(seats__user=user)
    if query.my_turn:
        matches = matches.filter(waiting_for=user)
    if query.status:
        matches = matches.filter(status=query.status)
    start = (query.page - 1) * query.page_size
    seats = Prefetch("seats", Seat.objects.select_related("user"))
    page = matches.order_by("-pk").defer("snapshot").prefetch_related(seats)[start : start + query.page_size]
    return {"items": [serializers.summary(match, user) for match in page], "count": matches.count()}


@router.get(
    "leaderboard/{game}", response=or_error(schemas.Leaderboard), auth=OptionalToken(), openapi_extra=PUBLIC
)
def leaderboard(request: OptionalTokenRequest, game: str, query: Query[LeaderboardFilter]) -> dict[str, Any]:
    """One game's ladder, as the site lists it."""
    if game not in catalog.GAMES:
        message = _("The game is one of these: %(games)s.")
        raise NotFound("no_such_game", message % {"games": ", ".join(catalog.GAMES)})
    tab = listing.BOTS if query.bots else listing.PEOPLE
    page = Leaderboard(game, tab, idle=query.idle).page(query.page, query.page_size, query.search)
    items = [
        {
            "rank": rank,
            "username": standing.user.username,
            "is_bot": standing.user.is_bot,
            "rating": standing.shown,
            "matches": standing.matches,
            "wins": standing.wins,
            "trend": standing.trend,
            "provisional": standing.provisional,
        }
        for rank, standing in page.rows
    ]
    return {"items": items, "count": page.count}
