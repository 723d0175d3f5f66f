"""What goes first in a crowd, and what is refused."""

import asyncio
import threading
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

import pytest
from channels.testing import HttpCommunicator

from config.server import handshakes, lanes
from config.server.pages import ThreadPoolHandler

pytestmark = pytest.mark.standalone

MOVE, REPLAY, HOME = "/matches/1/act/", "/matches/1/replay/", "/"


class Site(ThreadPoolHandler):
    """The real handler, with views that last until their path's gate is opened."""

    def __init__(self):
        self.sockets = handshakes.Handshakes(self._socket)
        super().__init__(self.sockets)
        self.started, self.asked, self.gates = [], [], defaultdict(threading.Event)

    async def _socket(self, scope, receive, send):
        """Passes on what it receives, until that is None."""
        while message := await receive():
            await send(message)

    async def connect(self):
        """Starts a handshake, and gives the queue of what its application will answer."""
        answers = asyncio.Queue()
        self.socket = asyncio.create_task(self.sockets({}, answers.get, asyncio.Queue().put))
        await asyncio.sleep(0)
        return answers

    def _respond(self, scope, body):
        self.started.append(scope["path"])
        assert self.gates[scope["path"]].wait(30)
        return 200, [], b""

    async def ask(self, path, method="GET", count=1):
        """The last of so many requests, once they have all reached a lane."""
        self.gates[path]
        for _ in range(count):
            self.asked.append(asyncio.create_task(HttpCommunicator(self, method, path).get_response(30)))
        for _ in range(20):
            await asyncio.sleep(0)
        return self.asked[-1]

    async def until_started(self, count):
        async with asyncio.timeout(30):
            while len(self.started) < count:
                await asyncio.sleep(0.01)

    async def finish(self):
        for gate in self.gates.values():
            gate.set()
        return [response["status"] for response in await asyncio.gather(*self.asked)]


@pytest.fixture
async def site(monkeypatch):
    monkeypatch.setattr(lanes, "TURN_SECONDS", 0)
    site = Site()
    yield site
    await site.finish()


@pytest.mark.parametrize(
    "path",
    [
        MOVE,
        "/matches/1/take-back/",
        "/matches/1/leave/",
        "/api/v1/matches/1/actions",
        "/api/v1/matches/1/resign",
    ],
)
async def test_a_move_is_answered_while_every_page_thread_is_stuck(site, path):
    for page in (HOME, REPLAY):
        await site.ask(page, count=lanes.THREADS_PER_ROUTE)
    await site.until_started(lanes.PAGE_THREADS)
    site.gates[path].set()

    assert (await (await site.ask(path, "POST")))["status"] == 200


async def test_a_static_file_waits_for_no_page(site):
    await site.ask(REPLAY)
    site.gates["/static/a.css"].set()

    assert (await (await site.ask("/static/a.css")))["status"] == 200


async def test_a_crowd_on_one_route_takes_few_threads_and_holds_up_no_other(site):
    for number in range(lanes.PAGE_THREADS):
        await site.ask(f"/matches/{number}/act/")  # Only a POST is a move.
    site.gates[HOME].set()

    assert (await (await site.ask(HOME)))["status"] == 200
    await site.until_started(lanes.THREADS_PER_ROUTE + 1)
    assert len(site.started) == lanes.THREADS_PER_ROUTE + 1


async def test_a_route_runs_one_page_at_a_time_unless_that_takes_long(site, monkeypatch):
    monkeypatch.setattr(lanes, "TURN_SECONDS", 60)
    await site.ask(REPLAY, count=2)
    site.gates[HOME].set()

    await (await site.ask(HOME))
    assert sorted(site.started) == [HOME, REPLAY]


@pytest.mark.parametrize("answer", [{"type": "websocket.accept"}, None], ids=["accepted", "abandoned"])
async def test_a_page_waits_for_a_new_socket_but_a_move_does_not(site, monkeypatch, answer):
    monkeypatch.setattr(handshakes, "MAX_WAIT_SECONDS", 60)
    answers = await site.connect()
    site.gates[HOME].set()
    site.gates[MOVE].set()

    page = await site.ask(HOME)
    await (await site.ask(MOVE, "POST"))
    assert site.started == [MOVE]
    answers.put_nowait(answer)
    assert (await page)["status"] == 200


async def test_a_socket_that_is_never_answered_holds_a_page_up_only_briefly(site):
    await site.connect()
    site.gates[HOME].set()

    assert (await (await site.ask(HOME)))["status"] == 200


async def test_a_full_route_is_refused_at_once_and_recovers(site):
    await site.ask(REPLAY, count=lanes.MAX_REQUESTS)

    refused = await (await site.ask("/matches/2/replay/"))
    await site.ask(HOME)

    assert refused["status"] == 503
    assert (b"Retry-After", b"10") in refused["headers"]
    assert await site.finish() == [200] * lanes.MAX_REQUESTS + [503, 200]
    assert (await (await site.ask(REPLAY)))["status"] == 200


async def test_moves_have_a_bound_of_their_own(site):
    await site.ask(MOVE, "POST", count=lanes.MAX_REQUESTS + 1)

    assert await site.finish() == [200] * lanes.MAX_REQUESTS + [503]


async def test_failed_and_abandoned_pages_give_up_their_turn():
    pages, gate = lanes.Lane(ThreadPoolExecutor(1), threads=1, limit=2), threading.Event()
    running, abandoned = (asyncio.create_task(pages.run(lambda: gate.wait(30) / 0)) for _ in range(2))
    await asyncio.sleep(0)
    abandoned.cancel()
    gate.set()

    with pytest.raises(ZeroDivisionError):
        await running
    assert await asyncio.wait_for(pages.run(lambda: "served"), 30) == "served"
