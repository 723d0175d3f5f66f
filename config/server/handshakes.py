"""Lets pages wait for the sockets that are being opened.

After a restart every open page polls until its socket is back. Serving those polls first would slow the
sockets, and so cause more polls.
"""

import asyncio
from contextlib import suppress
from typing import Any

MAX_WAIT_SECONDS = 0.5


class Handshakes:
    """Wraps the sockets' application. A handshake lasts until the application first answers, or ends."""

    def __init__(self, application: Any) -> None:
        self._application = application
        self._unanswered: set[object] = set()
        self._all_answered = asyncio.Event()

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        handshake = object()

        async def answer(message: dict[str, Any]) -> None:
            self._end(handshake)
            await send(message)

        self._unanswered.add(handshake)
        self._all_answered.clear()
        try:
            await self._application(scope, receive, answer)
        finally:
            self._end(handshake)

    async def wait(self) -> None:
        if self._unanswered:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._all_answered.wait(), MAX_WAIT_SECONDS)

    def _end(self, handshake: object) -> None:
        self._unanswered.discard(handshake)
        if not self._unanswered:
            self._all_answered.set()
