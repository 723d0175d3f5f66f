"""Middleware that tells the operator when the proxy leaves out an X-Forwarded header."""

import functools
import logging

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from config import ip_addresses
from config.http.middleware import Handler

logger = logging.getLogger(__name__)

MISSING_PROTO_MESSAGE = (
    "This site's address is https, but its proxy did not send the header X-Forwarded-Proto: https. "
    "The operator has to set it."
)
MISSING_ADDRESS_MESSAGE = (
    "The X-Forwarded-For header is missing or names no visitor, so all visitors share one address's "
    "rate limits. Check the proxy, and TESSERA_TRUSTED_PROXIES."
)


def check_headers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.is_secure():
            forwarded_for = request.headers.get("X-Forwarded-For", "")
            if settings.TRUSTED_PROXIES and not ip_addresses.forwarded(forwarded_for):
                _warn_once(MISSING_ADDRESS_MESSAGE)
        elif settings.HTTPS and response.status_code == 301 and "X-Forwarded-Proto" not in request.headers:
            # The redirect to https would never end.
            _warn_once(MISSING_PROTO_MESSAGE)
            return HttpResponse(MISSING_PROTO_MESSAGE, "text/plain; charset=utf-8", status=400)
        return response

    return middleware


@functools.cache
def _warn_once(message: str) -> None:
    logger.warning(message)
