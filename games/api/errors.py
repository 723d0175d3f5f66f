"""Every failure in one shape: `{code, message, params}`."""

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

_LISTED_FAULTS = 10


class Error(BaseModel):
    code: str = Field(description="Stable, for programs.")
    message: str = Field(description="For people, in the language of Accept-Language.")
    params: dict[str, Any]


def or_error(schema: Any) -> dict[Any, Any]:
    """An operation's `response`."""
    return {200: schema, frozenset({400, 401, 403, 404, 409, 413, 422, 429, 503}): Error}


def refused(request: HttpRequest, error: Refusal) -> HttpResponse:
    response = error.as_json()
    if error.status == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


def invalid(request: HttpRequest, error: Any) -> HttpResponse:
    fields = {_field_name(fault["loc"]): fault["msg"] for fault in error.errors[:_LISTED_FAULTS]}
    message = "; ".join(f"{name}: {fault}" for name, fault in fields.items())
    return Refusal("invalid_request", message, {"fields": fields}, status=422).as_json()


def unreadable(request: HttpRequest, error: Any) -> HttpResponse:
    return Refusal("bad_json", _("The body of this request is not JSON."), status=400).as_json()


def too_large(request: HttpRequest, error: Any) -> HttpResponse:
    return Refusal("too_large", _("This request is too large."), status=413).as_json()


def damaged(request: HttpRequest, error: Any) -> HttpResponse:
    """An illegal action is a `Refusal`, so a `RulesError` comes from the match's own log."""
    message = _(
        "This match cannot be shown, because its list of moves is damaged. "
        "A moderator can void it, so that it counts for nobody."
    )
    return Refusal("damaged", message, status=409).as_json()


def unavailable(request: HttpRequest, error: Any) -> HttpResponse:
    logger.error("The database failed during an API call: %s", error)
    return storage_unavailable().as_json()


def crashed(request: HttpRequest, error: Any) -> HttpResponse:
    logger.error("An API call failed: %s %s", request.method, request.path, exc_info=error)
    return Refusal("server_error", _("Something went wrong on the site."), status=500).as_json()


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
    return Refusal("no_such_call", _("The API has no call at this address."), status=404).as_json()


def explaining_methods(view: View) -> View:
    """django-ninja answers a wrong method itself, in plain text."""

    @wraps(view)
    def explained(request: HttpRequest, **arguments: Any) -> HttpResponse:
        response = view(request, **arguments)
        if response.status_code != 405:
            return response
        error = Refusal("wrong_method", _("This call needs another HTTP method."), status=405).as_json()
        error["Allow"] = response["Allow"]
        return error

    return explained


def _field_name(location: tuple[str | int, ...]) -> str:
    """django-ninja begins with where the value came from, and for a body the argument's name."""
    path = location[2:] if location[0] == "body" else location[-1:]
    return ".".join(map(str, path))[:60] or "body"
