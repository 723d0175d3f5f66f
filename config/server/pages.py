"""Answering HTTP requests on fixed pools of threads.

Django's own ASGI handler starts a thread and opens a database connection for every request, and changes
thread several times on the way. All our views are synchronous, so each request runs whole on a pooled thread.
"""

from functools import partial
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler

from . import lanes
from .handshakes import Handshakes
from .refusals import BUSY

Answer = tuple[int, list[tuple[bytes, bytes]], bytes]
"""Status, headers and body."""


class ThreadPoolHandler(ASGIHandler):
    def __init__(self, handshakes: Handshakes) -> None:
        self.load_middleware(is_async=False)
        self.lanes = lanes.Lanes(handshakes)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        try:
            status, headers, content = await self.lanes.of(scope).run(partial(self._respond, scope, body))
        except lanes.Full:
            with body:
                await BUSY.send(scope, body, send)
            return
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": content})

    def _respond(self, scope: dict[str, Any], body: IO[bytes]) -> Answer:
        signals.request_started.send(sender=type(self), scope=scope)
        with body:
            request, error_response = self.create_request(scope, body)
            response = self.get_response(request) if request else error_response
            assert response is not None
            try:
                content = b"".join(response)
            finally:
                response.close()
        headers = [*response.items(), *(("Set-Cookie", c.OutputString()) for c in response.cookies.values())]
        return response.status_code, [(k.encode(), v.encode("latin-1")) for k, v in headers], content
