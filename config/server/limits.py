"""Limits on requests and sockets, counted per process before a thread or a query is used."""

import io
import ipaddress
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from config.rate_limits import address_behind

from . import lanes
from .network import MAX_SOCKETS
from .refusals import BUSY, TOO_MANY_REQUESTS, EarlyResponse

T = TypeVar("T")

WINDOW_SECONDS = 10
MAX_REQUESTS_PER_WINDOW = 1000
MAX_SOCKETS_PER_ADDRESS = 500


class RequestLimits:
    """ASGI middleware that refuses an address that sends too much, and sockets past the most that fit."""

    def __init__(self, application: Any, moves: lanes.Lane) -> None:
        self.application, self.moves = application, moves
        self.window = 0
        self.requests: Counter[str | None] = Counter()
        self.sockets: Counter[str | None] = Counter()
        self.socket_count = 0

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        kind, address = scope["type"], _client_address(scope)
        # A static file costs little, and a school behind one router asks for many at once.
        if not lanes.asks_for_a_file(scope) and (refused := self._refusal(kind, address)):
            await _refuse(refused, scope, receive, send)
            return
        if kind == "websocket":
            scope = {**scope, "run_move": partial(self._run_move, address)}
        self.socket_count += kind == "websocket"
        self.sockets[address] += kind == "websocket"
        try:
            await self.application(scope, receive, send)
        finally:
            self.socket_count -= kind == "websocket"
            self.sockets[address] -= kind == "websocket"
            if not self.sockets[address]:
                del self.sockets[address]

    async def _run_move(self, address: str | None, work: Callable[[], T]) -> T | None:
        """A move on a socket counts as a request, and takes the same threads. None if it is refused."""
        if not self._refusal("http", address):
            with suppress(lanes.Full):
                return await self.moves.run(work)
        return None

    def _refusal(self, kind: str, address: str | None) -> EarlyResponse | None:
        if (window := int(time.monotonic() // WINDOW_SECONDS)) != self.window:
            self.window = window
            self.requests.clear()
        self.requests[address] += 1
        too_many_sockets = kind == "websocket" and self.sockets[address] >= MAX_SOCKETS_PER_ADDRESS
        if address and (too_many_sockets or self.requests[address] > MAX_REQUESTS_PER_WINDOW):
            return TOO_MANY_REQUESTS
        return BUSY if kind == "websocket" and self.socket_count >= MAX_SOCKETS else None


def _client_address(scope: dict[str, Any]) -> str | None:
    """The client's address. None for loopback, which is the operator or a proxy shared by all visitors."""
    hops = [value.decode("latin-1") for name, value in scope["headers"] if name == b"x-forwarded-for"]
    address = address_behind((scope.get("client") or ["127.0.0.1"])[0], ",".join(hops))
    return None if ipaddress.ip_address(address).is_loopback or address == "::" else address


async def _refuse(refused: EarlyResponse, scope: dict[str, Any], receive: Any, send: Any) -> None:
    if scope["type"] == "websocket":
        await receive()
        await send({"type": "websocket.close"})
        return
    body, has_more = io.BytesIO(), True
    while has_more:  # The connection has already limited its size.
        message = await receive()
        body.write(message.get("body", b""))
        has_more = message.get("more_body", False)
    body.seek(0)
    await refused.send(scope, body, send)
