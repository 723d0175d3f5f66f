"""Which work goes first. Python runs one thread at a time, so every thread at work slows all the others.

Moves, pushes, sockets and static files each have threads of their own. Pages start one at a time, and each
route gets its turn, so a crowd on one page takes a bounded share from moves and from every other page.
"""

import asyncio
import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypeVar

from django.conf import settings
from django.urls import Resolver404, resolve

from . import activity

T = TypeVar("T")

MOVE_ROUTES = {"match_act", "match_take_back", "match_leave", "api:act", "api:resign"}
MAX_MOVES = 256
MAX_FILES = 10_000
"""Room for everyone in the largest tournament to make a first visit at once."""
MAX_CONNECTING_SOCKETS = 2000
PAGE_THREADS = 8
MAX_PAGES_PER_ROUTE = 256
"""Room for everyone in the largest tournament to open their match at once."""
MAX_PAGES = 512
MIN_PAGES_PER_ROUTE = 16
"""Each route keeps room for this many, even when others have filled `MAX_PAGES`."""
MAX_WAIT_SECONDS = 5
TURN_SECONDS = 0.25
"""A page that has taken this long, for each page that is running, no longer keeps the next from starting."""
SWITCH_SECONDS = 0.0005
"""How long a thread waits for the interpreter after each query or write. Python's default is 5 ms."""


class Full(Exception):
    """Too much is waiting already."""


class Lane:
    """Threads for work that never waits for a page's turn."""

    def __init__(self, name: str, threads: int, kind: activity.Activity) -> None:
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._kind, self.count = kind, 0

    async def run(self, work: Callable[[], T], limit: float = math.inf) -> T:
        """Raises `Full` if `limit` are already waiting or running."""
        if self.count >= limit:
            raise Full
        self.count += 1
        try:
            with self._kind.running():
                return await asyncio.get_running_loop().run_in_executor(self._threads, work)
        finally:
            self.count -= 1


moves = Lane("move", threads=4, kind=activity.urgent)
pushes = Lane("push", threads=1, kind=activity.urgent)
sockets = Lane("socket", threads=1, kind=activity.connecting)
files = Lane("file", threads=1, kind=activity.requests)


@dataclass
class _Queue:
    """The pages of one route that have yet to start."""

    arrivals: list[float] = field(default_factory=list)
    front: asyncio.Lock = field(default_factory=asyncio.Lock)


_this_page = threading.local()


class PageLane:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(PAGE_THREADS, thread_name_prefix="page")
        self._queues: dict[str, _Queue] = {}
        self._turn = asyncio.Lock()
        self._running: set[object] = set()

    async def run(self, route: str, work: Callable[[], T]) -> T:
        """Raises `Full` at once, or not at all."""
        queue = self._queues.setdefault(route, _Queue())
        if self._is_full(queue):
            raise Full
        queue.arrivals.append(arrival := time.monotonic())
        try:
            # Locks are first come, first served, and only the first of each route waits for the second.
            async with queue.front, self._turn:
                answer = await self._start(work)
        finally:
            queue.arrivals.remove(arrival)
        return await answer

    def _is_full(self, queue: _Queue) -> bool:
        if queue.arrivals and time.monotonic() - queue.arrivals[0] > MAX_WAIT_SECONDS:
            return True
        is_crowded = sum(len(each.arrivals) for each in self._queues.values()) >= MAX_PAGES
        return len(queue.arrivals) >= (MIN_PAGES_PER_ROUTE if is_crowded else MAX_PAGES_PER_ROUTE)

    async def _start(self, work: Callable[[], T]) -> "asyncio.Future[T]":
        """Returns when the next page may start."""
        loop = asyncio.get_running_loop()
        turn_over = asyncio.Event()

        def run_page() -> T:
            _this_page.end_turn = lambda: loop.call_soon_threadsafe(turn_over.set)
            activity.connecting.wait_until_idle()
            activity.urgent.wait_until_idle()
            return work()

        answer = loop.run_in_executor(self._threads, run_page)
        self._running.add(answer)
        answer.add_done_callback(self._running.discard)
        answer.add_done_callback(lambda _: turn_over.set())
        timer = loop.call_later(TURN_SECONDS * len(self._running), turn_over.set)
        await turn_over.wait()
        timer.cancel()
        return answer


def let_next_page_start() -> None:
    """For a page that is about to wait for another process or server. Elsewhere it does nothing."""
    if end_turn := getattr(_this_page, "end_turn", None):
        end_turn()


def asks_for_a_file(scope: dict[str, Any]) -> bool:
    return scope.get("method") in ("GET", "HEAD") and scope["path"].startswith(settings.STATIC_URL)


@lru_cache(maxsize=1024)
def route_of(path: str) -> str:
    """The name of the path's route. Addresses that do not exist share the empty name."""
    try:
        return resolve(path).view_name
    except Resolver404:
        return ""
