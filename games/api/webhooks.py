"""The calls that manage a player's webhooks."""

from datetime import datetime
from typing import Any, Literal

from django.utils.translation import gettext as _
from ninja import Router
from pydantic import BaseModel, Field

from config.refusals import NotFound
from games.notifications.alerts import receivers
from games.notifications.models import Receiver

from .auth import TokenRequest
from .errors import or_error
from .schemas import Request

router = Router(tags=["webhooks"])


class NewWebhook(Request):
    url: str = Field(description="A public http or https address.")
    format: Literal["ntfy", "discord", "slack", "json"]


class Webhook(BaseModel):
    id: int
    url: str
    format: str
    enabled: bool = Field(
        description="False once it has failed for too long. Adding it again switches it on."
    )
    problem: str | None = Field(description=f"Why the last try failed: {', '.join(Receiver.Problem.values)}.")
    created_at: datetime


class AddedWebhook(Webhook):
    secret: str | None = Field(description="For `json`: the key that signs its events.")


class Webhooks(BaseModel):
    items: list[Webhook]
    count: int


@router.get("me/webhooks", response=or_error(Webhooks))
def my_webhooks(request: TokenRequest) -> dict[str, Any]:
    """Your webhooks, oldest first."""
    items = [_fields(webhook) for webhook in receivers.webhooks_of(request.auth)]
    return {"items": items, "count": len(items)}


@router.post("me/webhooks", response=or_error(AddedWebhook))
def add_webhook(request: TokenRequest, body: NewWebhook) -> dict[str, Any]:
    """Have your turns, challenges and results posted to an address."""
    webhook = receivers.add_webhook(request.auth, body.url, body.format)
    return {**_fields(webhook), "secret": webhook.secret or None}


@router.delete("me/webhooks/{int:webhook_id}", response=or_error(Webhook))
def remove_webhook(request: TokenRequest, webhook_id: int) -> dict[str, Any]:
    """Returns the webhook that was removed."""
    for webhook in receivers.webhooks_of(request.auth):
        if webhook.pk == webhook_id:
            receivers.remove(request.auth, webhook_id)
            return _fields(webhook)
    raise NotFound("no_such_webhook", _("You have no such webhook."))


def _fields(webhook: Receiver) -> dict[str, Any]:
    names = ("id", "url", "format", "enabled", "created_at")
    return {name: getattr(webhook, name) for name in names} | {"problem": webhook.problem or None}
