"""HTTP connections that limit the size of a request, and the time that it takes to arrive."""

import asyncio
import io
from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest
from django.conf import settings
from twisted.web.http import HTTPChannel

from .refusals import TOO_LARGE, TOO_SLOW, EarlyResponse

RECEIVE_TIMEOUT_SECONDS = 20
"""A request has this long to arrive, and a second more for every `MIN_BYTES_PER_SECOND` received."""
MIN_BYTES_PER_SECOND = 5000
MAX_BODY_CHUNKS = 20_000
"""Each chunk of a body takes time on the event loop, however small it is."""
CLOSE_DELAY_SECONDS = 2


class BoundedRequest(WebRequest):
    """Refuses a large body. Daphne would write one of any size to disk before Django saw it."""

    def __init__(self, *args: Any) -> None:
        # Twisted would parse a form on the event loop, blocking all other requests. Django parses it later.
        super().__init__(*args, parsePOSTFormSubmission=False)
        self.chunk_count = 0

    def gotLength(self, length: int | None) -> None:
        self.content = io.BytesIO()
        if (length or 0) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self.channel.refuse(TOO_LARGE)

    def handleContentChunk(self, data: bytes) -> None:
        self.content.write(data)
        self.chunk_count += 1
        if self.content.tell() > settings.DATA_UPLOAD_MAX_MEMORY_SIZE or self.chunk_count > MAX_BODY_CHUNKS:
            self.channel.refuse(TOO_LARGE)

    def process(self) -> None:
        if self.channel.refused:
            return
        # With this header, Daphne would let the client choose the prefix of `request.path`.
        self.requestHeaders.removeHeader(b"Daphne-Root-Path")
        channel = self.channel
        super().process()
        if self.transport is None:  # Daphne has handed the connection to a WebSocket.
            channel.factory.connections.discard(channel)


class BoundedConnection(HTTPChannel):
    """Refuses a slow request. Twisted's own timeout is not enough, as every byte resets it."""

    factory: "BoundedFactory"
    refused = False
    deadline: asyncio.TimerHandle | None = None

    def connectionMade(self) -> None:
        super().connectionMade()
        self.factory.connections.add(self)

    def connectionLost(self, reason: Any) -> None:  # type: ignore[override]
        self._clear_deadline()
        self.factory.connections.discard(self)
        super().connectionLost(reason)

    def dataReceived(self, data: bytes) -> None:
        if self.refused:
            return
        if not self._handlingRequest:
            loop = asyncio.get_running_loop()
            when = self.deadline.when() if self.deadline else loop.time() + RECEIVE_TIMEOUT_SECONDS
            self._clear_deadline()
            self.deadline = loop.call_at(when + len(data) / MIN_BYTES_PER_SECOND, self.refuse, TOO_SLOW)
        super().dataReceived(data)

    def allContentReceived(self) -> None:
        self._clear_deadline()
        super().allContentReceived()

    def refuse(self, refusal: EarlyResponse) -> None:
        """Answer at once, and ignore the rest of the request."""
        if self.refused:
            return
        self.refused = True
        headers, body = refusal.render(getattr(self, "_path", b"").decode("latin-1"))
        head = [b"HTTP/1.1 %d Refused" % refusal.status, b"Connection: close", *map(b": ".join, headers)]
        self.write(b"\r\n".join([*head, b"", body]))
        # Closing with unread data would reset the connection before the client has read the answer.
        asyncio.get_running_loop().call_later(CLOSE_DELAY_SECONDS, self.loseConnection)

    def requestDone(self, request: Any) -> None:
        self.persistent = self.persistent and not self.factory.stopping
        super().requestDone(request)

    def _clear_deadline(self) -> None:
        if self.deadline:
            self.deadline.cancel()
            self.deadline = None


class BoundedFactory(HTTPFactory):
    protocol = BoundedConnection
    stopping = False

    def __init__(self, server: Any) -> None:
        super().__init__(server)
        self.connections: set[BoundedConnection] = set()

    def buildProtocol(self, addr: Any) -> Any:
        protocol = super().buildProtocol(addr)
        protocol.requestFactory = BoundedRequest  # Replaces the one that Daphne sets.
        return protocol

    async def finish_requests(self) -> None:
        """Returns when every request under way has been answered, and its connection closed."""
        self.stopping = True
        for connection in list(self.connections):
            if not connection.requests:
                connection.loseConnection()
        while self.connections:
            await asyncio.sleep(0.02)
