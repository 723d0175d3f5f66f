"""Naming what a proxy in front of an https site has failed to pass on."""

import functools
import logging

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

from accounts.middleware import Handler

logger = logging.getLogger(__name__)

REDIRECTED = "sent_to_https"
"""A cookie that tells a redirect which has led back here from a first visit over http."""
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
            if "X-Forwarded-Proto" not in request.headers or REDIRECTED in request.COOKIES:
                _warn_once(NO_SCHEME)
                return HttpResponse(NO_SCHEME, "text/plain; charset=utf-8", status=400)
            response.set_cookie(REDIRECTED, "1", max_age=3, httponly=True, samesite="Lax")
            add_never_cache_headers(response)
        return response

    return middleware


@functools.cache
def _warn_once(message: str) -> None:
    logger.warning(message)
