"""The calls about one match."""

from typing import Any

from django.http import HttpResponse
from ninja import Router

from config.http.moves import move
from games import permissions
from games.bots import NUMBERED_EQUIVALENTS
from games.matches import records
from games.models import Match, Terms
from games.records.writer import write
from games.services import leaving, lobby, play
from games.services.locking import no_such_match, require_known_rules

from . import schemas, serializers
from .auth import PUBLIC, Caller, OptionalToken, OptionalTokenRequest, TokenRequest
from .errors import or_error

router = Router(tags=["matches"])

_MATCH_RESPONSE = or_error(schemas.Match)
_PLAIN_TEXT = {"responses": {200: {"content": {"text/plain": {"schema": {"type": "string"}}}}}}


@router.post("matches", response=_MATCH_RESPONSE)
def open_table(request: TokenRequest, body: schemas.Opening) -> dict[str, Any]:
    """Open a table and take a seat at it."""
    terms, others = Terms.split(body.model_dump(mode="json", exclude_none=True))
    others["bots"] = [NUMBERED_EQUIVALENTS.get(level, level) for level in body.bots]
    return serializers.detail(lobby.open_table(request.auth, terms, **others), request.auth)


@router.get("matches/{int:match_id}", response=_MATCH_RESPONSE, auth=OptionalToken(), openapi_extra=PUBLIC)
def get_match(request: OptionalTokenRequest, match_id: int) -> dict[str, Any]:
    """The match as you may see it."""
    return serializers.detail(_visible(match_id, request.auth), request.auth)


@router.post("matches/{int:match_id}/join", response=_MATCH_RESPONSE)
def join(request: TokenRequest, match_id: int, body: schemas.Joining | None = None) -> dict[str, Any]:
    """Take a seat, or accept a challenge. The last seat starts the match."""
    options = body.model_dump(exclude_none=True) if body else {}
    return serializers.detail(lobby.join(match_id, request.auth, **options), request.auth)


@router.post("matches/{int:match_id}/leave", response=_MATCH_RESPONSE)
def leave(request: TokenRequest, match_id: int) -> dict[str, Any]:
    """Give up your seat before the start, or decline a challenge. Without its host, a table closes."""
    return serializers.detail(lobby.leave(match_id, request.auth), request.auth)


@router.post("matches/{int:match_id}/actions", response=_MATCH_RESPONSE)
@move
def act(request: TokenRequest, match_id: int, body: schemas.Action) -> dict[str, Any]:
    """Play one action. Rolls and forced actions follow by themselves."""
    match = play.act(match_id, request.auth, body.seq, body.action, by_token=True)
    return serializers.detail(match, request.auth)


@router.post("matches/{int:match_id}/resign", response=_MATCH_RESPONSE)
@move
def resign(request: TokenRequest, match_id: int) -> dict[str, Any]:
    """Resign. Until every seat has chosen an action, that cancels the match."""
    return serializers.detail(leaving.resign(match_id, request.auth, by_token=True), request.auth)


@router.get(
    "matches/{int:match_id}/record",
    response=or_error(None),
    auth=OptionalToken(),
    openapi_extra=PUBLIC | _PLAIN_TEXT,
)
def get_record(request: OptionalTokenRequest, match_id: int) -> HttpResponse:
    """The record as plain text, with the proof of its dice, once the match is over."""
    record = records.record_of(_visible(match_id, request.auth))
    return HttpResponse(write(record), content_type="text/plain; charset=utf-8")


def _visible(match_id: int, caller: Caller) -> Match:
    match = Match.objects.filter(pk=match_id).first()
    if match is None or not permissions.may_see_match(caller, match):
        raise no_such_match()
    require_known_rules(match)
    return match
