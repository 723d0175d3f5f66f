"""Turns every failure into the same JSON: `{code, message, params}`."""

import logging
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from ninja.errors import HttpError, ValidationError
from pydantic import BaseModel, Field

from config.refusals import Refusal, storage_unavailable
from games.rules.interface import RulesError

logger = logging.getLogger(__name__)

View = Callable[..., HttpResponse]

MAX_LISTED_ERRORS = 10


class Error(BaseModel):
    code: str = Field(description="Stable, for programs.")
    message: str = Field(description="For people, in the language of Accept-Language.")
    params: dict[str, Any]


def or_error(schema: type[BaseModel] | None) -> dict[int | frozenset[int], type[BaseModel] | None]:
    """An operation's `response`: this schema on success, and `Error` otherwise."""
    return {200: schema, frozenset({400, 401, 403, 404, 409, 413, 422, 429, 503}): Error}


def handle(request: HttpRequest, error: Exception | type[Exception]) -> HttpResponse:
    response = _as_refusal(request, error).as_json()
    if response.status_code == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


def _as_refusal(request: HttpRequest, error: object) -> Refusal:
    match error:
        case Refusal():
            return error
        case ValidationError():
            fields = {_field_name(each["loc"]): each["msg"] for each in error.errors[:MAX_LISTED_ERRORS]}
            summary = "; ".join(f"{name}: {problem}" for name, problem in fields.items())
            return Refusal("invalid_request", summary, {"fields": fields}, status=422)
        case HttpError():
            return Refusal("bad_json", _("The body of this request is not JSON."), status=400)
        case RequestDataTooBig() | TooManyFieldsSent():
            return Refusal("too_large", _("This request is too large."), status=413)
        case RulesError():  # An illegal action is a `Refusal`, so this comes from the match's own log.
            message = _(
                "This match cannot be shown, because its list of moves is damaged. "
                "A moderator can void it, so that it counts for nobody."
            )
            return Refusal("damaged", message, status=409)
        case OperationalError() | InterfaceError():
            logger.error("The database failed during an API call: %s", error)
            return storage_unavailable()
    logger.exception("An API call failed: %s %s", request.method, request.path)
    return Refusal("server_error", _("Something went wrong on the site."), status=500)


@csrf_exempt
def no_such_call(request: HttpRequest) -> HttpResponse:
    return Refusal("no_such_call", _("The API has no call at this address."), status=404).as_json()


def with_json_405(view: View) -> View:
    """Replaces django-ninja's plain-text answer to a wrong method with an `Error`."""

    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: object) -> HttpResponse:
        response = view(request, **arguments)
        if response.status_code != 405:
            return response
        error = Refusal("wrong_method", _("This call needs another HTTP method."), status=405).as_json()
        error["Allow"] = response["Allow"]
        return error

    return wrapper


def _field_name(location: tuple[str | int, ...]) -> str:
    """Drops django-ninja's prefix: where the value came from and, for a body, the argument's name."""
    path = location[2:] if location[0] == "body" else location[-1:]
    return ".".join(map(str, path))[:60] or "body"
