"""Answering HTTP requests on fixed pools of threads.

Django's own ASGI handler starts a thread and opens a database connection for every request, and changes
thread several times on the way. All our views are synchronous, so each request runs whole on a pooled thread.
"""

from collections.abc import Callable
from functools import partial
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler

from . import activity, lanes
from .refusals import BUSY

Answer = tuple[int, list[tuple[bytes, bytes]], bytes]
"""Status, headers and body."""


class ThreadPoolHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.pages = lanes.PageLane()

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        try:
            status, headers, content = await self._run_in_lane(scope, partial(self._respond, scope, body))
        except lanes.Full:
            with body:
                await BUSY.send(scope, body, send)
            return
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": content})

    async def _run_in_lane(self, scope: dict[str, Any], respond: Callable[[], Answer]) -> Answer:
        if lanes.asks_for_a_file(scope):
            return await lanes.files.run(respond, lanes.MAX_FILES)
        route = lanes.route_of(scope["path"])
        if scope["method"] == "POST" and route in lanes.MOVE_ROUTES:
            return await lanes.moves.run(respond, lanes.MAX_MOVES)
        return await self.pages.run(route, respond)

    def _respond(self, scope: dict[str, Any], body: IO[bytes]) -> Answer:
        signals.request_started.send(sender=type(self), scope=scope)
        with body, activity.requests.running():
            request, error_response = self.create_request(scope, body)
            response = self.get_response(request) if request else error_response
            assert response is not None
            try:
                content = b"".join(response)
            finally:
                response.close()
        headers = [*response.items(), *(("Set-Cookie", c.OutputString()) for c in response.cookies.values())]
        return response.status_code, [(k.encode(), v.encode("latin-1")) for k, v in headers], content
