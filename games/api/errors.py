"""Every failure in one shape: `{code, message, params}`."""

import logging
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from ninja.errors import HttpError, ValidationError
from pydantic import BaseModel, Field

from config.refusals import Refusal, TooMany
from games.rules.interface import RulesError

logger = logging.getLogger(__name__)

View = Callable[..., HttpResponse]

_LISTED_FAULTS = 10


class Error(BaseModel):
    code: str = Field(description="Stable, for programs.")
    message: str = Field(description="For people, in the language of Accept-Language.")
    params: dict[str, Any]


class RefusedAction(Refusal):
    """A `RulesError`, put into words."""

    status = 422

    def __init__(self, code: str, message: str, params: Mapping[str, Any]) -> None:
        super().__init__(code, message)
        self.params = params


def or_error(schema: Any) -> dict[Any, Any]:
    """An operation's `response`."""
    return {200: schema, frozenset({400, 401, 403, 404, 409, 413, 422, 429, 503}): Error}


def reply(status: int, code: str, message: Any, params: Mapping[str, Any] | None = None) -> HttpResponse:
    return JsonResponse({"code": code, "message": str(message), "params": params or {}}, status=status)


def refused(request: HttpRequest, error: Any) -> HttpResponse:
    params = error.params if isinstance(error, RefusedAction) else None
    response = reply(error.status, error.code, error.message, params)
    if isinstance(error, TooMany):
        response["Retry-After"] = str(error.retry_after)
    if error.status == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


def invalid(request: HttpRequest, error: Any) -> HttpResponse:
    fields = {_field_name(fault["loc"]): fault["msg"] for fault in error.errors[:_LISTED_FAULTS]}
    message = "; ".join(f"{name}: {fault}" for name, fault in fields.items())
    return reply(422, "invalid_request", message, {"fields": fields})


def unreadable(request: HttpRequest, error: Any) -> HttpResponse:
    return reply(400, "bad_json", _("The body of this request is not JSON."))


def too_large(request: HttpRequest, error: Any) -> HttpResponse:
    return reply(413, "too_large", _("This request is too large."))


def damaged(request: HttpRequest, error: Any) -> HttpResponse:
    """An illegal action has become a `RefusedAction` by now, so this came from the match's own log."""
    message = _(
        "This match cannot be shown, because its list of moves is damaged. "
        "A moderator can void it, so that it counts for nobody."
    )
    return reply(409, "damaged", message)


def unavailable(request: HttpRequest, error: Any) -> HttpResponse:
    logger.error("The database failed during an API call: %s", error)
    return storage_down()


def storage_down(page: Callable[[str], HttpResponse] | None = None) -> HttpResponse:
    """As JSON, unless `page` makes something else of the message."""
    message = _(
        "The site cannot reach its storage just now, so that may not have been saved. Try again shortly."
    )
    response = page(message) if page else reply(503, "unavailable", message)
    response["Retry-After"] = "5"
    return response


def crashed(request: HttpRequest, error: Any) -> HttpResponse:
    logger.error("An API call failed: %s %s", request.method, request.path, exc_info=error)
    return reply(500, "server_error", _("Something went wrong on the site."))


HANDLERS: dict[type[Exception], Callable[[HttpRequest, Any], HttpResponse]] = {
    Refusal: refused,
    RulesError: damaged,
    ValidationError: invalid,
    HttpError: unreadable,
    RequestDataTooBig: too_large,
    TooManyFieldsSent: too_large,
    OperationalError: unavailable,
    InterfaceError: unavailable,
    Exception: crashed,
}


@csrf_exempt
def no_such_call(request: HttpRequest) -> HttpResponse:
    return reply(404, "no_such_call", _("The API has no call at this address."))


def explaining_methods(view: View) -> View:
    """django-ninja answers a wrong method itself, in plain text."""

    @wraps(view)
    def explained(request: HttpRequest, **arguments: Any) -> HttpResponse:
        response = view(request, **arguments)
        if response.status_code != 405:
            return response
        error = reply(405, "wrong_method", _("This call needs another HTTP method."))
        error["Allow"] = response["Allow"]
        return error

    return explained


def _field_name(location: tuple[str | int, ...]) -> str:
    """django-ninja begins with where the value came from, and for a body the argument's name."""
    path = location[2:] if location[0] == "body" else location[-1:]
    return ".".join(map(str, path))[:60] or "body"
