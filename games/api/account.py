"""The calls about the caller's own account."""

from typing import Any

from ninja import Router

from games.bot_accounts import labels

from . import schemas
from .auth import TokenRequest
from .errors import or_error

router = Router(tags=["account"])


@router.post("me/bot", response=or_error(schemas.Account))
def declare_bot(request: TokenRequest) -> dict[str, Any]:
    """Label your account as a bot. Only a moderator can undo that. Calling again changes nothing."""
    account = labels.declare(request.auth)
    return {"username": account.username, "is_bot": account.is_bot}
