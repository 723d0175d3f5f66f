from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]


def utf8(get_response: Handler) -> Handler:
    """Read every request as UTF-8. Another charset could decode to text that cannot be stored or shown."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.encoding:
            request.encoding = "utf-8"
        return get_response(request)

    return middleware
