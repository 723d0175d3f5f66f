"""Driving staged matches on a real server, and timing them."""

import asyncio
import json
import time
from contextlib import AsyncExitStack
from itertools import cycle

from tests.support.server import ROOT, Server
from tests.support.wire import Browser, board_after


def bench_server(folder, **environment):
    return Server(
        folder, DJANGO_SETTINGS_MODULE="tests.benchmarks.site.settings", PYTHONPATH=str(ROOT), **environment
    )


class Table(AsyncExitStack):
    """A staged match, with each player's page open. Its players are spread over the given servers."""

    def __init__(self, match, *servers):
        super().__init__()
        self.id, self.actions, self.path = match["id"], list(match["actions"]), f"/ws/matches/{match['id']}/"
        self.browsers = {
            colour: Browser(server.port, session)
            for (colour, session), server in zip(match["sessions"].items(), cycle(servers), strict=False)
        }
        self.pages, self.spectators = {}, []
        self.by_socket = servers[0].source == ROOT  # As their pages do. The baseline's send a POST.

    async def __aenter__(self):
        for colour, browser in self.browsers.items():
            self.callback(browser.close)
            self.pages[colour] = await self.watch(browser)
        return self

    async def watch(self, browser):
        page = await self.enter_async_context(browser.socket(self.path))
        await board_after(page, 0)
        return page

    async def move(self):
        """Plays the next action. Returns the ms until every opponent and spectator had the new board."""
        return max((await self.timed_move()).values())

    async def timed_move(self):
        """The ms until each opponent had the board, by colour, and under None until all spectators had it."""
        seq, colour, action = self.actions.pop(0)
        viewers = {seat: [page] for seat, page in self.pages.items() if seat != colour}
        viewers |= {None: self.spectators} if self.spectators else {}
        began = time.perf_counter()

        async def arrival(pages):
            for page in pages:
                await board_after(page, seq)
            return 1000 * (time.perf_counter() - began)

        _, *taken = await asyncio.gather(self._send(seq, colour, action), *map(arrival, viewers.values()))
        return dict(zip(viewers, taken, strict=True))

    async def _send(self, seq, colour, action):
        page = self.pages[colour]
        if self.by_socket:
            await page.send(f"play {seq} 0 {action}")
            await board_after(page, seq)
            while not (frame := await page.recv()).startswith('{"move"'):
                pass
            assert json.loads(frame)["played"], frame
        else:
            assert (await self.browsers[colour].act(self.id, seq, action))[0] == 200
            await board_after(page, seq)

    async def page(self, path="/empty/"):
        """The ms that one of its players waits for a page."""
        began = time.perf_counter()
        status, _ = await next(iter(self.browsers.values())).get(path)
        assert status == 200
        return 1000 * (time.perf_counter() - began)


async def seat_all(stack, matches, *servers):
    return [await stack.enter_async_context(Table(match, *servers)) for match in matches]


async def rate(tables, step, seconds):
    """Steps a second, with every table repeating `step` until the time or a script runs out."""
    began, done = time.perf_counter(), 0

    async def repeat(table):
        nonlocal done
        while time.perf_counter() - began < seconds and all(each.actions for each in tables):
            await step(table)
            done += 1

    await asyncio.gather(*map(repeat, tables))
    return done / (time.perf_counter() - began)
