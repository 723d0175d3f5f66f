"""The calls about puzzles."""

from typing import Any

from django.utils.translation import gettext as _
from ninja import Router

from config.refusals import NotFound
from games import catalog, wording
from games.puzzles import collection, daily, positions
from games.records.writer import write

from . import schemas
from .auth import PUBLIC, OptionalToken, OptionalTokenRequest
from .errors import or_error

router = Router(tags=["puzzles"])

_RESPONSE = or_error(schemas.Puzzle)


@router.get("puzzles/{game}/daily", response=_RESPONSE, auth=OptionalToken(), openapi_extra=PUBLIC)
def daily_puzzle(request: OptionalTokenRequest, game: str) -> dict[str, Any]:
    """The puzzle of the day. It changes at midnight UTC."""
    return get_puzzle(request, game, daily.number(game) if game in catalog.GAMES else 0)


@router.get("puzzles/{game}/{int:number}", response=_RESPONSE, auth=OptionalToken(), openapi_extra=PUBLIC)
def get_puzzle(request: OptionalTokenRequest, game: str, number: int) -> dict[str, Any]:
    """A puzzle. They are numbered from 1, from easy to hard."""
    puzzle = collection.get(game, number) if game in catalog.GAMES else None
    if puzzle is None:
        raise NotFound("no_such_puzzle", _("There is no such puzzle."))
    return {
        "number": number,
        "kind": "win" if puzzle.kind == "win" else "best",
        "goal": wording.goal(game, *puzzle.reason) if puzzle.kind == "goal" else None,
        "record": write(positions.record(game, puzzle)),
        "answers": puzzle.answers,
    }
