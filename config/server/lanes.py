"""The threads that answer requests. Python runs one at a time, so every thread at work slows the others.

Moves and static files have threads of their own. Pages share a pool, of which one route gets only a part.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import Any, TypeVar

from django.conf import settings
from django.urls import Resolver404, resolve

from config.http.moves import is_move

from .handshakes import Handshakes
from .stack import call_in_large_block

T = TypeVar("T")

MOVE_THREADS = 4 if settings.DATABASE_URL else 2
"""SQLite has one writer at a time, and more threads would only sleep in turn on its lock."""
PAGE_THREADS = 8
THREADS_PER_ROUTE = 4
TURN_SECONDS = 0.5
"""A route's next page starts when the last has ended, or has run this long and so is probably waiting.

With even two at work on one route, the `crowd` benchmark's moves take over four times as long.
"""
MAX_REQUESTS = 256
"""For moves, and for each route. Room for everyone in the largest tournament to open their match at once."""
MAX_FILES = 10_000
"""Room for everyone in the largest tournament to make a first visit at once."""
SWITCH_SECONDS = 0.0005
"""How long a thread waits for the interpreter after each query or write. Python's default is 5 ms."""


class Full(Exception):
    """Too much is waiting already."""


class Lane:
    """Uses at most `threads` of a pool, and holds at most `limit` requests, waiting or running."""

    def __init__(self, pool: ThreadPoolExecutor, threads: int, limit: int) -> None:
        self._pool, self._threads, self._room = pool, asyncio.Semaphore(threads), asyncio.Semaphore(limit)

    async def run(self, work: Callable[[], T]) -> T:
        """Raises `Full` at once, or not at all."""
        if self._room.locked():
            raise Full
        async with self._room, self._threads:
            answer = await self._start(work)
            return await answer

    async def _start(self, work: Callable[[], T]) -> "asyncio.Future[T]":
        return asyncio.get_running_loop().run_in_executor(self._pool, call_in_large_block, work)


class RouteLane(Lane):
    """One route's pages, which start one at a time, and after new sockets."""

    def __init__(self, pool: ThreadPoolExecutor, handshakes: Handshakes) -> None:
        super().__init__(pool, THREADS_PER_ROUTE, MAX_REQUESTS)
        self._turn, self._handshakes = asyncio.Lock(), handshakes

    async def _start(self, work: Callable[[], T]) -> "asyncio.Future[T]":
        async with self._turn:
            await self._handshakes.wait()
            answer = await super()._start(work)
            await asyncio.wait([answer], timeout=TURN_SECONDS)
        return answer


class Lanes:
    def __init__(self, handshakes: Handshakes) -> None:
        self._files = Lane(ThreadPoolExecutor(1, "file"), 1, MAX_FILES)
        self.moves = Lane(ThreadPoolExecutor(MOVE_THREADS, "move"), MOVE_THREADS, MAX_REQUESTS)
        pages = ThreadPoolExecutor(PAGE_THREADS, "page")
        self._routes: dict[str, Lane] = defaultdict(lambda: RouteLane(pages, handshakes))

    def of(self, scope: dict[str, Any]) -> Lane:
        if asks_for_a_file(scope):
            return self._files
        route, view = _resolve(scope["path"])
        return self.moves if scope["method"] == "POST" and is_move(view) else self._routes[route]


def asks_for_a_file(scope: dict[str, Any]) -> bool:
    return scope.get("method") in ("GET", "HEAD") and scope["path"].startswith(settings.STATIC_URL)


@lru_cache(maxsize=1024)
def _resolve(path: str) -> tuple[str, object]:
    """The route's name and view. Addresses that do not exist share the empty name."""
    try:
        found = resolve(path)
    except Resolver404:
        return "", None
    return found.view_name, found.func
