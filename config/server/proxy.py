"""Middleware that tells the operator when the proxy leaves out an X-Forwarded header."""

import functools
import logging

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

from config.http.middleware import Handler

logger = logging.getLogger(__name__)

REDIRECT_COOKIE = "sent_to_https"
"""Holds one character for each recent redirect to https, to detect a redirect loop."""
MAX_REDIRECTS = 5
MISSING_PROTO_MESSAGE = (
    "This site's address is https, but its proxy did not send the header X-Forwarded-Proto: https. "
    "The operator has to set it."
)
MISSING_ADDRESS_MESSAGE = (
    "The proxy sends no X-Forwarded-For header, so all visitors share one address's rate limits."
)


def check_headers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.is_secure():
            if settings.TRUSTED_PROXIES and "X-Forwarded-For" not in request.headers:
                _warn_once(MISSING_ADDRESS_MESSAGE)
        elif settings.HTTPS and response.status_code == 301:
            redirects = len(request.COOKIES.get(REDIRECT_COOKIE, ""))
            if "X-Forwarded-Proto" not in request.headers or redirects >= MAX_REDIRECTS:
                _warn_once(MISSING_PROTO_MESSAGE)
                return HttpResponse(MISSING_PROTO_MESSAGE, "text/plain; charset=utf-8", status=400)
            response.set_cookie(
                REDIRECT_COOKIE, "x" * (redirects + 1), max_age=3, httponly=True, samesite="Lax"
            )
            add_never_cache_headers(response)
        return response

    return middleware


@functools.cache
def _warn_once(message: str) -> None:
    logger.warning(message)
