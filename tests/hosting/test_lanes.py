"""What goes first in a crowd, and what is refused."""

import asyncio
import threading
from collections import defaultdict

import pytest
from channels.testing import HttpCommunicator

from config.server import activity, lanes
from config.server.pages import ThreadPoolHandler

pytestmark = pytest.mark.standalone

MOVE, REPLAY, HOME = "/matches/1/act/", "/matches/1/replay/", "/"


class Site(ThreadPoolHandler):
    """The real handler, with views that last until their path's gate is opened."""

    def __init__(self):
        super().__init__()
        self.started, self.asked, self.gates = [], [], defaultdict(threading.Event)
        self.on_start = lambda path: None

    def _respond(self, scope, body):
        self.on_start(scope["path"])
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
    monkeypatch.setattr(lanes, "TURN_SECONDS", 60)
    monkeypatch.setattr(lanes, "MAX_WAIT_SECONDS", 60)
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
async def test_a_move_is_answered_while_pages_are_stuck_and_full(site, path):
    await site.ask(REPLAY, count=lanes.MAX_PAGES_PER_ROUTE)
    site.gates[path].set()

    assert (await (await site.ask(path, "POST")))["status"] == 200
    await site.until_started(2)
    assert sorted(site.started) == sorted([REPLAY, path])


async def test_a_static_file_waits_for_no_page(site):
    await site.ask(REPLAY)
    site.gates["/static/a.css"].set()

    assert (await (await site.ask("/static/a.css")))["status"] == 200


async def test_a_crowd_on_one_route_delays_another_by_one_page(site):
    for number in range(5):
        await site.ask(f"/matches/{number}/replay/")
    await site.ask(HOME)
    await site.ask(MOVE)  # Only a POST is a move.

    assert set(await site.finish()) == {200}
    assert site.started[:4] == ["/matches/0/replay/", HOME, MOVE, "/matches/1/replay/"]


async def test_a_full_route_is_refused_at_once_and_recovers(site):
    await site.ask(REPLAY, count=lanes.MAX_PAGES_PER_ROUTE)

    refused = await (await site.ask("/matches/2/replay/"))
    await site.ask(HOME)

    assert refused["status"] == 503
    assert (b"Retry-After", b"10") in refused["headers"]
    assert await site.finish() == [200] * lanes.MAX_PAGES_PER_ROUTE + [503, 200]
    assert (await (await site.ask(REPLAY)))["status"] == 200


async def test_a_route_that_is_far_behind_takes_no_more(site, monkeypatch):
    await site.ask(REPLAY, count=2)
    monkeypatch.setattr(lanes, "MAX_WAIT_SECONDS", -1)
    await site.ask(REPLAY)
    await site.ask(HOME)

    assert await site.finish() == [200, 200, 503, 200]


async def test_other_routes_keep_some_room_when_the_lane_is_full(site):
    await site.ask(REPLAY, count=lanes.MAX_PAGES_PER_ROUTE)
    await site.ask("/poll/", count=lanes.MAX_PAGES - lanes.MAX_PAGES_PER_ROUTE)
    await site.ask(HOME, count=lanes.MIN_PAGES_PER_ROUTE + 1)

    assert await site.finish() == [200] * (lanes.MAX_PAGES + lanes.MIN_PAGES_PER_ROUTE) + [503]


async def test_moves_have_a_bound_of_their_own(site):
    await site.ask(MOVE, "POST", count=lanes.MAX_MOVES + 1)

    assert await site.finish() == [200] * lanes.MAX_MOVES + [503]


@pytest.mark.parametrize("why", ["slow", "waiting"])
async def test_a_page_that_is_slow_or_waits_holds_up_no_other(site, why, monkeypatch):
    if why == "slow":
        monkeypatch.setattr(lanes, "TURN_SECONDS", 0.01)
    else:
        site.on_start = lambda path: lanes.let_next_page_start()
    stuck = await site.ask(REPLAY)
    site.gates[HOME].set()

    assert (await (await site.ask(HOME)))["status"] == 200
    assert not stuck.done()


async def test_a_page_lets_a_move_finish_first(site, monkeypatch):
    monkeypatch.setattr(activity.urgent, "max_wait_seconds", 30)
    await site.ask(MOVE, "POST")
    move_had_ended = {}
    site.on_start = lambda path: move_had_ended.update({path: site.gates[MOVE].is_set()})
    await site.ask(HOME)
    await asyncio.sleep(0.1)

    await site.finish()
    assert move_had_ended[HOME]


async def test_failed_and_abandoned_pages_give_up_their_turn():
    pages, gate = lanes.PageLane(), threading.Event()
    running, abandoned = (asyncio.create_task(pages.run("a", lambda: gate.wait(30) / 0)) for _ in range(2))
    await asyncio.sleep(0)
    abandoned.cancel()
    gate.set()

    with pytest.raises(ZeroDivisionError):
        await running
    assert await asyncio.wait_for(pages.run("a", lambda: "served"), 30) == "served"
