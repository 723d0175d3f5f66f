from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]


def is_for_page(request: HttpRequest) -> bool:
    """Whether the browser is opening a page, and is neither sending a form nor fetching a part."""
    return request.method == "GET" and "HX-Request" not in request.headers


def is_from_browser(request: HttpRequest) -> bool:
    """A program that fetches a record must not get the log-in page instead."""
    return "text/html" in request.headers.get("Accept", "") or "HX-Request" in request.headers


def utf8(get_response: Handler) -> Handler:
    """Read every request as UTF-8. Another charset could decode to text that cannot be stored or shown."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.encoding:
            request.encoding = "utf-8"
        return get_response(request)

    return middleware


def missing_static_file(get_response: Handler) -> Handler:
    """Goes after WhiteNoise. No limit counts such a request, so it must cost no query and no template."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith(settings.STATIC_URL):
            return HttpResponse(status=404)
        return get_response(request)

    return middleware
