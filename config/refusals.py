"""The exception for refusing a request. A refusal changes nothing, and its message is fit to show a player.

The subclasses only choose the HTTP status.
"""

from collections.abc import Mapping
from typing import Any

from django.http import HttpResponse, JsonResponse
from django.utils.functional import Promise
from django.utils.translation import gettext as _


class Refusal(Exception):
    status = 400

    def __init__(
        self,
        code: str,
        message: str | Promise,
        params: Mapping[str, Any] | None = None,
        *,
        status: int | None = None,
        retry_after: int = 0,
    ) -> None:
        """`code` and `params` are for programs, and never change. `retry_after` is in seconds."""
        super().__init__(code)
        self.code, self.message, self.params = code, message, params or {}
        self.status, self.retry_after = status or self.status, retry_after

    def __str__(self) -> str:
        return str(self.message)

    def apply_to(self, response: HttpResponse) -> HttpResponse:
        """Give the response this refusal's status and Retry-After header."""
        response.status_code = self.status
        if self.retry_after:
            response["Retry-After"] = self.retry_after
        return response

    def as_text(self) -> HttpResponse:
        return self.apply_to(HttpResponse(str(self), "text/plain; charset=utf-8"))

    def as_json(self) -> HttpResponse:
        return self.apply_to(JsonResponse({"code": self.code, "message": str(self), "params": self.params}))


class Forbidden(Refusal):
    """This person may not do that."""

    status = 403


class NotFound(Refusal):
    status = 404


class Conflict(Refusal):
    """The request does not fit the present state, such as a move in a match that is over."""

    status = 409


class Invalid(Refusal):
    """The request would be wrong in any state."""

    status = 422


class TooMany(Refusal):
    status = 429


def storage_unavailable() -> Refusal:
    message = _(
        "The site cannot reach its storage just now, so that may not have been saved. Try again shortly."
    )
    return Refusal("unavailable", message, status=503, retry_after=5)
