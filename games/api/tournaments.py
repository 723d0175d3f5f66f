"""The calls about tournaments."""

from typing import Any

from django.conf import settings
from ninja import Query, Router

from games.models import Terms
from games.tournaments import entering, listings, organising, rounds
from games.tournaments.locking import no_such_tournament
from games.tournaments.models import Tournament
from games.tournaments.results import Results

from . import lists, schemas
from .auth import PUBLIC, Caller, OptionalToken, OptionalTokenRequest, TokenRequest
from .errors import or_error
from .serializers import username

router = Router(tags=["tournaments"])

_RESPONSE = or_error(schemas.Tournament)


class TournamentFilter(lists.Paging):
    status: Tournament.Status | None = None


@router.post("tournaments", response=_RESPONSE)
def create_tournament(request: TokenRequest, body: schemas.NewTournament) -> dict[str, Any]:
    """Organise a tournament. This does not enter you."""
    terms, others = Terms.split(body.model_dump())
    return _detail(organising.create(request.auth, terms=terms, **others), request.auth)


@router.get("tournaments", response=or_error(schemas.Tournaments), auth=OptionalToken(), openapi_extra=PUBLIC)
def list_tournaments(request: OptionalTokenRequest, query: Query[TournamentFilter]) -> dict[str, Any]:
    """The public tournaments and your own, newest first."""
    found = listings.visible(request.auth)
    found = found.filter(status=query.status) if query.status else found
    start = (query.page - 1) * query.page_size
    return {
        "items": [_summary(each) for each in found[start : start + query.page_size]],
        "count": found.count(),
    }


@router.get("tournaments/{int:tournament_id}", response=_RESPONSE, auth=OptionalToken(), openapi_extra=PUBLIC)
def get_tournament(request: OptionalTokenRequest, tournament_id: int, invite: str = "") -> dict[str, Any]:
    """Its rounds and standings. A private one needs its `invite`, unless you are in it."""
    tournament = Tournament.objects.filter(pk=tournament_id).first()
    if tournament is None or not tournament.visible_to(request.auth, invite):
        raise no_such_tournament()
    return _detail(tournament, request.auth)


@router.post("tournaments/{int:tournament_id}/join", response=_RESPONSE)
def join_tournament(
    request: TokenRequest, tournament_id: int, body: schemas.Entering | None = None
) -> dict[str, Any]:
    """Enter it. A Swiss takes entries until its last round is paired."""
    entering.join(tournament_id, request.auth, (body and body.invite) or "")
    return _changed(tournament_id, request.auth)


@router.post("tournaments/{int:tournament_id}/withdraw", response=_RESPONSE)
def withdraw_from_tournament(request: TokenRequest, tournament_id: int) -> dict[str, Any]:
    """Leave it, and resign your running matches in it."""
    entering.withdraw(tournament_id, request.auth)
    return _changed(tournament_id, request.auth)


@router.post("tournaments/{int:tournament_id}/start", response=_RESPONSE)
def start_tournament(request: TokenRequest, tournament_id: int) -> dict[str, Any]:
    """For its organiser. With many tables, the first round follows within seconds."""
    organising.start(tournament_id, request.auth)
    rounds.advance_in_request(tournament_id)
    return _changed(tournament_id, request.auth)


def _changed(tournament_id: int, caller: Caller) -> dict[str, Any]:
    return _detail(Tournament.objects.get(pk=tournament_id), caller)


def _summary(tournament: Tournament) -> dict[str, Any]:
    return {
        **Terms.of(tournament).as_dict(),
        **{name: getattr(tournament, name) for name in ("id", "system", "status", "starts_at", "ended_at")},
        "url": settings.BASE_URL + tournament.get_absolute_url(),
        "name": tournament.title,
        "organiser": username(tournament.organiser, tournament.group_id),
        "group": tournament.group_id,
        "planned_rounds": tournament.rounds,
        "end_reason": tournament.end_reason or None,
    }


def _detail(tournament: Tournament, caller: Caller) -> dict[str, Any]:
    results = Results(tournament)
    names = {pk: username(each.user, tournament.group_id) for pk, each in results.entrants.items()}
    needs_invite = tournament.private and not tournament.group_id
    return _summary(tournament) | {
        "invite": tournament.invite if needs_invite and tournament.includes(caller) else None,
        "rounds": [
            {
                "matches": [table.match_id for table in tables if table.match_id],
                "byes": [names[table.players[0]] for table in tables if not table.match_id],
            }
            for tables in results.rounds.values()
        ],
        "standings": [
            {
                "rank": each.rank,
                "username": names[each.player],
                "points": float(each.points),
                "tie_breaks": [float(mark) for mark in each.tie_breaks],
                "out": results.entrants[each.player].out or None,
            }
            for each in results.standings
        ],
    }
