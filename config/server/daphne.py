"""Daphne, on a socket that is already listening. Importing this installs Twisted's reactor."""

import asyncio
import io
import socket
from collections.abc import Callable
from typing import Any

from daphne.server import Server  # isort: skip  (it has to install the reactor first)
from daphne.http_protocol import HTTPFactory, WebRequest
from django.conf import settings
from django.utils.module_loading import import_string
from twisted.internet import reactor

from .refusals import TOO_LARGE

MAX_FRAME_BYTES = 1024
MAX_MESSAGE_BYTES = 128 * 1024
"""Unlike the limit on frames, this also holds for the boards that we send."""
LINGER_SECONDS = 2


class BoundedRequest(WebRequest):
    """Daphne would spool a body of any size to disk before the application saw it."""

    refused = False

    def gotLength(self, length: int | None) -> None:
        self.content = io.BytesIO()
        self._bound(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._bound(self.content.tell() + len(data))
        if not self.refused:
            self.content.write(data)

    def process(self) -> None:
        if self.refused:
            self.channel.loseConnection()
        else:
            # Daphne would let the client choose the prefix of every path.
            self.requestHeaders.removeHeader(b"Daphne-Root-Path")
            super().process()

    def _bound(self, size: int) -> None:
        if self.refused or size <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return
        self.refused = True
        headers, body = TOO_LARGE.render(self.channel._path.decode("latin-1"))
        head = [b"HTTP/1.1 413 Content Too Large", b"Connection: close", *map(b": ".join, headers)]
        transport = self.channel.transport
        transport.write(b"\r\n".join([*head, b"", body]))
        # Closing on unread data would reset the connection, and lose the answer.
        asyncio.get_running_loop().call_later(LINGER_SECONDS, transport.loseConnection)


class BoundedFactory(HTTPFactory):
    def buildProtocol(self, addr: Any) -> Any:
        protocol = super().buildProtocol(addr)
        protocol.requestFactory = BoundedRequest
        return protocol


def run(listener: socket.socket, on_start: Callable[[], None]) -> None:
    """Serve until interrupted. `on_start` is called on the server's loop."""

    def ready() -> None:
        listener.setblocking(False)
        # Connections inherit this. Without it, a small frame can wait 40 ms for the one before.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        reactor.adoptStreamPort(listener.fileno(), listener.family, BoundedFactory(server))
        asyncio.get_event_loop().call_soon(on_start)

    server = Server(
        import_string(settings.ASGI_APPLICATION),
        endpoints=["adopted"],
        ready_callable=ready,
        websocket_max_message_size=MAX_MESSAGE_BYTES,
        websocket_handshake_timeout=20,  # After a restart, every page comes back at once.
        websocket_max_frame_size=MAX_FRAME_BYTES,
    )
    server.endpoints = []  # Daphne insists on being given one, but we bring our own.
    server.run()
