"""How soon 1,000 open match pages are back after a restart. See docs/developers/performance.md.

Run with `python -m tests.benchmarks.restart`.
"""

import asyncio
import json
import random
import re
import sys
import tempfile
import time
from contextlib import suppress
from statistics import median, quantiles

from websockets.exceptions import WebSocketException

from config.server.network import allow_many_sockets
from tests.benchmarks.load import bench_server
from tests.benchmarks.server import lasting, paced
from tests.support.server import ROOT
from tests.support.wire import Browser

PAGES = 1000
MAX_BARE_REPLIES = 3000
MAX_SLOWDOWN = 10
PAUSE_SECONDS = 0.1
LIVE_JS = (ROOT / "games/live/static/live/live.js").read_text()
SECONDS = {name: int(ms) / 1000 for name, ms in re.findall(r"const ([A-Z_]+) = (\d+);", LIVE_JS)}
RETRY_SECONDS = 5
CHAT_POLL_SECONDS = 60
FAILURES = (OSError, EOFError, TimeoutError, WebSocketException)


class Page:
    """What a seated player's page sends: live.js, presence.js, and the refreshes of its chat and bell."""

    def __init__(self, server, tasks, match_id, session, stamp, revision):
        self.port, self.tasks, self.match_id, self.session = server.port, tasks, match_id, session
        self.query = f"stamp={stamp}&revision={revision}"
        self.is_open, self.failures, self.sockets_lost = False, 0, 0
        self.start(self.keep_socket())
        self.start(self.keep_polling())
        self.start(self.keep_chat())

    def start(self, work):
        self.tasks.append(asyncio.create_task(work))

    async def request(self, ask):
        browser = Browser(self.port, self.session)
        try:
            return (await ask(browser))[0]
        except FAILURES:
            return 0
        finally:
            browser.close()

    async def keep_socket(self):
        path = f"/ws/matches/{self.match_id}/?language=en&{self.query}"
        while True:
            began = time.perf_counter()
            with suppress(*FAILURES):
                async with Browser(self.port, self.session).socket(
                    path, SECONDS["HANDSHAKE_TIMEOUT"]
                ) as socket:
                    await self.listen(socket, began)
            self.sockets_lost += self.is_open
            self.is_open = False
            await asyncio.sleep(min(0.25 * 2**self.failures, 5) * random.uniform(0.75, 1.25))
            self.failures += 1

    async def listen(self, socket, began):
        await socket.send("looking")
        await asyncio.wait_for(socket.recv(), SECONDS["HANDSHAKE_TIMEOUT"])
        if self.failures:
            is_slow = time.perf_counter() - began > SECONDS["SLOW_HANDSHAKE"]
            delay = SECONDS["REFRESH_DELAY"] * random.uniform(1, 3) if is_slow else 0
            asyncio.get_running_loop().call_later(delay, self.refresh)
        self.is_open, self.failures = True, 0
        while True:
            with suppress(TimeoutError):  # Until the next heartbeat, or an opponent's arrival.
                async with asyncio.timeout(SECONDS["HEARTBEAT"]):
                    while await socket.recv() != json.dumps({"signal": "presence"}):
                        pass
            await socket.send("looking")
            await asyncio.wait_for(socket.recv(), SECONDS["ANSWER_TIMEOUT"])

    async def keep_polling(self):
        path, answered = f"/poll/?match={self.match_id}&looking=true&{self.query}", 0
        await asyncio.sleep(random.uniform(0, SECONDS["POLL"]))
        while True:
            await asyncio.sleep(SECONDS["POLL"])
            if self.is_open:
                continue
            if await self.request(lambda browser: browser.get(path)) != 200:
                answered = 0
                await asyncio.sleep(SECONDS["SLOW_POLL"] - SECONDS["POLL"])
            elif not self.is_open and (answered := answered + 1) % 2 == 0:
                self.refresh()

    async def keep_chat(self):
        await asyncio.sleep(random.uniform(0, CHAT_POLL_SECONDS))
        while True:
            await self.refresh_chat()
            await asyncio.sleep(CHAT_POLL_SECONDS)

    def refresh(self):
        self.start(self.refresh_chat())
        self.start(self.refresh_bell())

    async def refresh_chat(self):
        path = f"/matches/{self.match_id}/chat/refresh/"
        await self.request(lambda browser: browser.post(path, {"version": ""}))

    async def refresh_bell(self):
        fields = {"watching": self.match_id}
        while await self.request(lambda browser: browser.post("/notices/count/", fields)) != 200:
            await asyncio.sleep(RETRY_SECONDS)


class Mover:
    """Plays through matches on one connection, and times each reply. Its pages' sockets are in the queue."""

    def __init__(self, server, matches):
        self.browser = Browser(server.port)
        self.actions = ((match, *action) for match in matches for action in match["actions"])

    async def move(self):
        match, seq, colour, action = next(self.actions)
        self.browser.sign_in(match["sessions"][colour])
        return await self.timed(self.browser.act(match["id"], seq, action))

    async def bare_reply(self):
        return await self.timed(self.browser.get("/bare/"))

    async def timed(self, request):
        began = time.perf_counter()
        assert (await request)[0] == 200
        return 1000 * (time.perf_counter() - began)


STAMPS = """
import json
from games.live.restores import adopt_generation
from games.live.stamps import stamp_for
from games.models import Seat, SiteClock
adopt_generation(SiteClock.load())
seats = Seat.objects.select_related("user", "match")
print(json.dumps({f"{s.match_id} {s.colour}": [stamp_for(s.user), s.match.revision] for s in seats}))
"""


async def until_open(pages, share=1):
    while sum(page.is_open for page in pages) < share * len(pages):
        await asyncio.sleep(0.05)
    return time.perf_counter()


async def main(server, tasks):
    matches = server.stage([{"game": "otrixx", "seed": seed} for seed in range(PAGES // 2)])["matches"]
    played = lasting(server, "ditic", 4)
    stamps = json.loads(server.manage("shell", "-v0", "-c", STAMPS).stdout)
    mover = Mover(server, played)
    pairs = [(await paced(mover.move()), await paced(mover.bare_reply())) for _ in range(100)]
    usual, bare = map(median, zip(*pairs, strict=True))
    mover.browser.close()
    pages = []
    for match in matches:
        for colour, session in match["sessions"].items():
            pages.append(Page(server, tasks, match["id"], session, *stamps[f"{match['id']} {colour}"]))
        await until_open(pages, 0.9)
    await until_open(pages)

    server.process.terminate()
    await asyncio.to_thread(server.process.wait)
    server.log.write_text("")
    starting = asyncio.create_task(asyncio.to_thread(server.start))
    while "Tessera is at" not in server.log.read_text():
        await asyncio.sleep(0.01)
    began = time.perf_counter()
    half, back = (asyncio.create_task(until_open(pages, share)) for share in (0.5, 1))
    first, moves = await mover.move(), []
    while not back.done():
        await asyncio.sleep(PAUSE_SECONDS)
        moves.append(await mover.move())
    await starting
    replies = 1000 * (await back - began) / bare
    print(
        f"All {PAGES} are back in the time of {replies:.0f} bare replies of {bare:.1f} ms "
        f"({await back - began:.1f} s; half in {await half - began:.1f} s). "
        f"{sum(page.sockets_lost for page in pages) - PAGES} sockets were lost again.\n"
        f"Meanwhile {len(moves)} moves took {median(moves) / usual:.1f} × the usual {usual:.1f} ms, "
        f"p95 {quantiles(moves, n=20)[-1] / usual:.1f} ×, {max(moves) / usual:.1f} × at worst. "
        f"The first, on a new connection, took {first / usual:.1f} ×."
    )
    return replies <= MAX_BARE_REPLIES and max(moves) <= MAX_SLOWDOWN * usual


async def run(server):
    tasks = []
    try:
        return await asyncio.wait_for(main(server, tasks), 600)
    finally:
        for task in tasks:
            task.cancel()


if __name__ == "__main__":
    allow_many_sockets()
    with tempfile.TemporaryDirectory() as folder, bench_server(folder) as server:
        sys.exit(not asyncio.run(run(server)))
