"""Daphne, on a socket that is already listening. Importing this installs Twisted's reactor."""

import asyncio
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from daphne.server import Server  # isort: skip  (it has to install the reactor first)
from autobahn.exception import Disconnected
from django.conf import settings
from django.utils.module_loading import import_string
from twisted.internet import defer, reactor

from .connections import BoundedFactory

MAX_FRAME_BYTES = 1024
MAX_MESSAGE_BYTES = 128 * 1024
"""Larger than the frame limit, because it also applies to the boards that the server sends."""
SHUTDOWN_TIMEOUT_SECONDS = 20
"""How long requests in progress get to finish when the server stops."""


class SiteServer(Server):
    def __init__(self, listener: socket.socket, on_start: Callable[[], None]) -> None:
        super().__init__(
            import_string(settings.ASGI_APPLICATION),
            endpoints=["adopted"],
            ready_callable=self._listen,
            websocket_max_message_size=MAX_MESSAGE_BYTES,
            websocket_handshake_timeout=30,  # After a restart, every open page reconnects at once.
            websocket_max_frame_size=MAX_FRAME_BYTES,
        )
        self.endpoints: list[str] = []  # Daphne requires an endpoint, but we listen on `listener` instead.
        self.listener, self.on_start = listener, on_start
        self.factory = BoundedFactory(self)

    def _listen(self) -> None:
        self.listener.setblocking(False)
        # Connections inherit this. Without it, a small frame can wait 40 ms for the previous one's ACK.
        self.listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.port = reactor.adoptStreamPort(self.listener.fileno(), self.listener.family, self.factory)
        self._accept_one_at_a_time()
        self.listener.close()  # Twisted has duplicated the file descriptor.
        asyncio.get_event_loop().call_soon(self.on_start)

    def _accept_one_at_a_time(self) -> None:
        """Twisted accepts ever more in each turn of the loop, and a move would wait for them all."""
        accept = self.port.doRead

        def accept_one() -> None:
            self.port.numberAccepts = 1
            accept()

        self.port.doRead = accept_one

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        # Daphne ignores a send to a socket that has closed, but not to one that is closing.
        with suppress(Disconnected):
            await super().handle_reply(protocol, message)

    def kill_all_applications(self) -> Any:
        """Daphne calls this on SIGTERM and SIGINT. Its own version cancels requests in progress."""
        return defer.Deferred.fromFuture(asyncio.ensure_future(self._stop()))

    async def _stop(self) -> None:
        self.port.stopListening()
        with suppress(TimeoutError):
            await asyncio.wait_for(self.factory.finish_requests(), SHUTDOWN_TIMEOUT_SECONDS)
        running = [task for each in self.connections.values() if (task := each.get("application_instance"))]
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)


def run(listener: socket.socket, on_start: Callable[[], None]) -> None:
    """Serve until interrupted. `on_start` is called on the event loop."""
    # Twisted's timers would stall, or all fire, when the system's time is changed.
    reactor.seconds = time.monotonic  # type: ignore[method-assign, misc]
    SiteServer(listener, on_start).run()
