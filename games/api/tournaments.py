"""The calls about tournaments."""

from typing import Any

from django.utils.translation import gettext as _
from ninja import Query, Router

from accounts.models import User
from config.refusals import Conflict, Invalid
from games.models import Clock, Terms
from games.tournaments import acts, directing, entering, field, listings, organising, real_boards, rounds
from games.tournaments.locking import find_visible
from games.tournaments.models import Tournament
from games.tournaments.plans import Plan

from . import lists, schemas, shown_tournaments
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
    return shown_tournaments.detail(organising.create(request.auth, _plan(body.model_dump())), request.auth)


@router.get("tournaments", response=or_error(schemas.Tournaments), auth=OptionalToken(), openapi_extra=PUBLIC)
def list_tournaments(request: OptionalTokenRequest, query: Query[TournamentFilter]) -> dict[str, Any]:
    """The public tournaments and your own, newest first."""
    found = listings.visible(request.auth)
    found = found.filter(status=query.status) if query.status else found
    start = (query.page - 1) * query.page_size
    return {
        "items": [shown_tournaments.summary(each) for each in found[start : start + query.page_size]],
        "count": found.count(),
    }


@router.get("tournaments/{int:tournament_id}", response=_RESPONSE, auth=OptionalToken(), openapi_extra=PUBLIC)
def get_tournament(request: OptionalTokenRequest, tournament_id: int, invite: str = "") -> dict[str, Any]:
    """Its rounds and standings. A private one needs its `invite`, unless you are in it."""
    return shown_tournaments.detail(find_visible(tournament_id, request.auth, invite), request.auth)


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
    entering.withdraw(tournament_id, request.auth, by_token=True)
    return _changed(tournament_id, request.auth)


@router.post("tournaments/{int:tournament_id}/start", response=_RESPONSE)
def start_tournament(request: TokenRequest, tournament_id: int) -> dict[str, Any]:
    """For its organiser. With many tables, the first round follows within seconds."""
    organising.start(tournament_id, request.auth)
    return _carried_out(tournament_id, request.auth, at_once=True)


@router.post("tournaments/{int:tournament_id}/edit", response=_RESPONSE)
def edit_tournament(
    request: TokenRequest, tournament_id: int, body: schemas.TournamentChange
) -> dict[str, Any]:
    """For its organiser, before the start. It stays in its group."""
    tournament = find_visible(tournament_id, request.auth)
    old, changes = Plan.of(tournament), body.model_dump(exclude_unset=True, exclude={"moves_series"})
    stays_on_boards = tournament.is_on_boards and "clock" not in changes
    values = (
        old.columns() | {"name": old.name, "repeat": old.repeat, "real_boards": stays_on_boards} | changes
    )
    organising.edit(tournament_id, request.auth, _plan(values), moves_series=body.moves_series)
    return _changed(tournament_id, request.auth)


@router.post("tournaments/{int:tournament_id}/cancel", response=_RESPONSE)
def cancel_tournament(
    request: TokenRequest, tournament_id: int, body: schemas.CallingOff | None = None
) -> dict[str, Any]:
    """For its organiser, before the start."""
    organising.cancel(tournament_id, request.auth, ends_series=bool(body and body.ends_series))
    return _changed(tournament_id, request.auth)


@router.post("tournaments/{int:tournament_id}/next-round", response=_RESPONSE)
def start_next_round(request: TokenRequest, tournament_id: int) -> dict[str, Any]:
    """For its organiser, once every table has a result."""
    directing.call_round(tournament_id, request.auth)
    return _carried_out(tournament_id, request.auth, at_once=True)


@router.post("tournaments/{int:tournament_id}/pause", response=_RESPONSE)
def pause_tournament(request: TokenRequest, tournament_id: int) -> dict[str, Any]:
    """For its organiser. Its matches stand still, and no round starts."""
    directing.pause(tournament_id, request.auth)
    return _carried_out(tournament_id, request.auth)


@router.post("tournaments/{int:tournament_id}/resume", response=_RESPONSE)
def resume_tournament(request: TokenRequest, tournament_id: int) -> dict[str, Any]:
    """For its organiser."""
    directing.resume(tournament_id, request.auth)
    return _carried_out(tournament_id, request.auth)


@router.post("tournaments/{int:tournament_id}/finish", response=_RESPONSE)
def finish_tournament(request: TokenRequest, tournament_id: int) -> dict[str, Any]:
    """For its organiser. Running matches are decided by the rules' own count, and are not rated."""
    directing.finish(tournament_id, request.auth)
    return _carried_out(tournament_id, request.auth)


@router.post("tournaments/{int:tournament_id}/remove", response=_RESPONSE)
def remove_entrant(request: TokenRequest, tournament_id: int, body: schemas.OneEntrant) -> dict[str, Any]:
    """For its organiser. The player loses a running match, which is then not rated."""
    field.remove(tournament_id, request.auth, _entrant_id(tournament_id, request.auth, body.player))
    return _changed(tournament_id, request.auth)


@router.post("tournaments/{int:tournament_id}/readmit", response=_RESPONSE)
def readmit_entrant(request: TokenRequest, tournament_id: int, body: schemas.OneEntrant) -> dict[str, Any]:
    """For its organiser: let in again someone they removed."""
    field.readmit(tournament_id, request.auth, _entrant_id(tournament_id, request.auth, body.player))
    return _changed(tournament_id, request.auth)


@router.post("tournaments/{int:tournament_id}/add", response=_RESPONSE)
def add_entrants(request: TokenRequest, tournament_id: int, body: schemas.PlayersInPerson) -> dict[str, Any]:
    """For the organiser of an unrated, private one: enter players who have no screen."""
    tournament = find_visible(tournament_id, request.auth)
    acts.require_organiser(tournament, request.auth)
    members = {each.username: each.pk for each in field.members_to_add(tournament, request.auth)}
    if unknown := [name for name in body.usernames if name not in members]:
        message = _("“%(name)s” is not a member of its group who has yet to enter.")
        raise Invalid("no_such_player", message % {"name": unknown[0][:50]})
    field.add_in_person(tournament_id, request.auth, body.names, [members[name] for name in body.usernames])
    return _changed(tournament_id, request.auth)


@router.post("tournaments/{int:tournament_id}/real-board", response=_RESPONSE)
def move_to_real_board(request: TokenRequest, tournament_id: int, body: schemas.OneTable) -> dict[str, Any]:
    """For the organiser of an unrated one: cancel a table's match, and wait for its result to be entered."""
    real_boards.move_to_board(tournament_id, request.auth, body.round, body.table)
    return _changed(tournament_id, request.auth)


@router.post("tournaments/{int:tournament_id}/result", response=_RESPONSE)
def enter_result(request: TokenRequest, tournament_id: int, body: schemas.TableResult) -> dict[str, Any]:
    """For the organiser of an unrated one: enter or correct a table's result."""
    real_boards.enter_result(tournament_id, request.auth, body.round, body.table, body.places)
    return _carried_out(tournament_id, request.auth)


def _plan(values: dict[str, Any]) -> Plan:
    if values.pop("real_boards"):
        values["clock"] = Clock.NONE
    elif values["clock"] == Clock.NONE:
        raise Invalid(
            "needs_clock", _("A tournament needs a clock, or one player could hold up all the others.")
        )
    terms, others = Terms.split(values | {"repeat": values["repeat"] or ""})
    return Plan(terms=terms, **others)


def _entrant_id(tournament_id: int, caller: User, name: str) -> int:
    tournament = find_visible(tournament_id, caller)
    acts.require_organiser(tournament, caller)
    entrants = list(tournament.entrants.select_related("user"))
    by_name = {each.nickname: each.pk for each in entrants if each.nickname}
    by_name |= {shown: each.pk for each in entrants if (shown := username(each.user, tournament.group_id))}
    if name not in by_name:
        raise Conflict("not_entered", _("That player is not in this tournament."))
    return by_name[name]


def _carried_out(tournament_id: int, caller: Caller, *, at_once: bool = False) -> dict[str, Any]:
    rounds.advance_in_request(tournament_id, at_once=at_once)
    return _changed(tournament_id, caller)


def _changed(tournament_id: int, caller: Caller) -> dict[str, Any]:
    return shown_tournaments.detail(Tournament.objects.get(pk=tournament_id), caller)
