"""Naming what a proxy in front of an https site has failed to pass on."""

import functools
import logging

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

from config.http.middleware import Handler

logger = logging.getLogger(__name__)

REDIRECTS = "sent_to_https"
"""A cookie with a mark for each recent redirect. Many mean that the redirect leads back here."""
MOST_REDIRECTS = 5
NO_SCHEME = (
    "This site's address is https, but its proxy did not send the header X-Forwarded-Proto: https. "
    "The operator has to set it."
)
NO_ADDRESS = "The proxy sends no X-Forwarded-For header, so all visitors share one address's rate limits."


def check_headers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.is_secure():
            if settings.TRUSTED_PROXIES and "X-Forwarded-For" not in request.headers:
                _warn_once(NO_ADDRESS)
        elif settings.HTTPS and response.status_code == 301:
            redirects = len(request.COOKIES.get(REDIRECTS, ""))
            if "X-Forwarded-Proto" not in request.headers or redirects >= MOST_REDIRECTS:
                _warn_once(NO_SCHEME)
                return HttpResponse(NO_SCHEME, "text/plain; charset=utf-8", status=400)
            response.set_cookie(REDIRECTS, "x" * (redirects + 1), max_age=3, httponly=True, samesite="Lax")
            add_never_cache_headers(response)
        return response

    return middleware


@functools.cache
def _warn_once(message: str) -> None:
    logger.warning(message)
