"""Errors sent before Django handles a request, so without a thread or a query."""

import json
from typing import IO, Any, NamedTuple

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.utils import translation
from django.utils.translation import gettext, gettext_noop

from config.display.choices import asked_language
from config.http import try_again
from config.models import SiteSettings
from config.refusals import Refusal

RETRY_SECONDS = 10

Headers = list[tuple[bytes, bytes]]


class EarlyResponse(NamedTuple):
    status: int
    code: str
    message: str

    def render(self, path: str) -> tuple[Headers, bytes]:
        """Headers and body: the API's error shape under /api/, and otherwise plain text in every language."""
        if path.startswith("/api/"):
            error = {"code": self.code, "message": self.message, "params": {}}
            kind, text = b"application/json", json.dumps(error)
        else:
            kind = b"text/plain; charset=utf-8"
            text = "".join(f"{self._message_in(language)}\n" for language, _name in settings.LANGUAGES)
        body = text.encode()
        headers = [(b"Content-Type", kind), (b"Content-Length", b"%d" % len(body))]
        return headers + [(b"Retry-After", b"%d" % RETRY_SECONDS)] * (self.status in (429, 503)), body

    async def send(self, scope: dict[str, Any], body: IO[bytes], send: Any) -> None:
        """For a 429 or a 503. A browser that asked for a page gets one, which tries again."""
        wants_page = b"text/html" in dict(scope["headers"]).get(b"accept", b"")
        if wants_page and not scope["path"].startswith("/api/"):
            headers, content = self._page(ASGIRequest(scope, body))
        else:
            headers, content = self.render(scope["path"])
        await send({"type": "http.response.start", "status": self.status, "headers": headers})
        await send({"type": "http.response.body", "body": content})

    def _page(self, request: ASGIRequest) -> tuple[Headers, bytes]:
        with translation.override(asked_language(request) or SiteSettings.last_read().language):
            refusal = Refusal(self.code, gettext(self.message), status=self.status, retry_after=RETRY_SECONDS)
            response = try_again.page(request, refusal)
        return [(name.encode(), value.encode()) for name, value in response.items()], response.content

    def _message_in(self, language: str) -> str:
        with translation.override(language):
            return gettext(self.message)


TOO_LARGE = EarlyResponse(413, "too_large", gettext_noop("That is too large: the limit is 2 MB."))
TOO_SLOW = EarlyResponse(
    408, "too_slow", gettext_noop("That took too long to arrive. Check your connection, and try again.")
)
TOO_MANY_REQUESTS = EarlyResponse(
    429, "too_many_requests", gettext_noop("Too many requests have come from your network at once.")
)
BUSY = EarlyResponse(503, "unavailable", gettext_noop("The site is too busy just now."))
