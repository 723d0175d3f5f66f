"""Token authentication, and the API's rate limit."""

from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from ninja.security import HttpBearer

from accounts import outsiders, tokens
from accounts.models import User
from config import rate_limits
from config.refusals import Refusal
from games.services import arrivals

from . import errors

Caller = User | AnonymousUser


class TokenRequest(HttpRequest):
    auth: User


class OptionalTokenRequest(HttpRequest):
    auth: Caller


class Token(HttpBearer):
    """Cookies are ignored, which is why the API needs no CSRF check."""

    def __call__(self, request: HttpRequest) -> Caller:
        if user := super().__call__(request):
            return user
        _limit_rate(f"address:{rate_limits.client_address(request)}")
        if "Authorization" in request.headers:
            message = _("This token is unknown or revoked, or its account is suspended.")
            raise Refusal("bad_token", message, status=401)
        return self.without_token()

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        found = tokens.authenticate(token.strip())
        if found is None:
            return None
        _limit_rate(f"token:{found.pk}")
        arrivals.note_call(found.user_id)
        return found.user

    def without_token(self) -> Caller:
        message = _("This call needs the header “Authorization: Bearer TOKEN”.")
        raise Refusal("no_token", message, status=401)


class OptionalToken(Token):
    """A wrong token is still refused, so that a player is never silently shown a spectator's view."""

    def without_token(self) -> Caller:
        visitor = AnonymousUser()
        return super().without_token() if outsiders.is_shut_out(visitor) else visitor


def guard_schema(view: errors.View) -> errors.View:
    """On a private site, the schema needs a log-in or a token."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: object) -> HttpResponse:
        try:
            if outsiders.is_shut_out(request.user):
                Token()(request)
        except Refusal as refusal:
            return errors.handle(request, refusal)
        return view(request, **arguments)

    return guarded


def _limit_rate(caller: str) -> None:
    message = _("Too many calls: the limit is %(limit)d a minute.")
    rate_limits.enforce(f"api:{caller}", settings.API_CALLS_PER_MINUTE, 60, "too_many_calls", message)


PUBLIC: dict[str, Any] = {"security": [{}]}
"""The `openapi_extra` of an operation whose token is optional."""
