"""A match on a cheap phone with a slow link, late in a four-player match, against the baseline.

Run with `python -m tests.benchmarks.phone [paint|nodes] [GAME]`. It needs Chromium.
"""

import asyncio
import shutil
import statistics
import sys
from collections import defaultdict
from contextlib import AsyncExitStack

from playwright.async_api import async_playwright

from tests.benchmarks.baseline import both_servers, compare
from tests.benchmarks.slow_link import slow_link
from tests.benchmarks.slow_phone import Phone
from tests.support.wire import Browser

ONE_WAY_MS = 75
LATE = {"otrixx": {"seed": 1, "at": 110}, "ditic": {"seed": 1, "at": 560}}
LONG = {"otrixx": {"seed": 18}, "ditic": {"seed": 1}}
ACTIONS, LOADS, QUICK_MOVES = 14, 3, 300

SELECT = "Tap that selects, to paint"
SEND = "Tap that sends, to paint"
REPLY = "Tap that sends, to the next board's paint, over the link"
PUSH = "Pushed board, to paint"
TRIP = "Opponent's move, to paint, over the link"
MOVE_WORK = "Main thread for a pushed move and its playback"
LOAD_WORK = "Main thread for a page load without playback"
RETURN_WORK = "Main thread for a page load with the playback of the last round"
TARGETS = {SELECT: 0.33, SEND: 0.33, PUSH: 0.33} | dict.fromkeys(
    [REPLY, TRIP, MOVE_WORK, LOAD_WORK, RETURN_WORK], "none"
)


class Seat:
    """One player of a staged match on the phone, and the times taken there. The others play by POST."""

    def __init__(self, server, match, address):
        self.server, self.match, self.address = server, match, address
        self.colour = match["actions"][0][1]
        self.times = defaultdict(list)

    async def open(self, browser, playback=False):
        """A first visit, on a new phone."""
        self.phone = await Phone.start(browser, self.address, self.match["sessions"][self.colour])
        page = self.phone.page
        await page.evaluate("(speed) => (localStorage['tessera-playback-speed'] = speed)", int(playback))
        async with self.phone.measuring() as trace:
            await page.goto(f"/matches/{self.match['id']}/")
            if playback:
                await page.wait_for_function("() => Board.playing", polling=200)
            await self.phone.settle()
        self.times[RETURN_WORK if playback else LOAD_WORK].append(trace.main_thread_ms)
        await page.wait_for_selector("#live[data-state=open]", state="attached")
        await page.evaluate("document.getElementById('speed').value = 1")

    async def close(self):
        await self.phone.page.context.close()

    async def post(self, seq, colour, action):
        browser = Browser(self.server.port, self.match["sessions"][colour])
        assert (await browser.act(self.match["id"], seq, action))[0] == 200
        browser.close()

    async def watch(self, seq, colour, action):
        async with self.phone.measuring() as trace:
            await self.post(seq, colour, action)
            await self.phone.settle(seq + 1)
        pushed, painted = trace.time_of("pushed"), trace.painted("board:drawn")
        assert pushed - trace.began >= ONE_WAY_MS, "the link did not delay the socket"
        self.times[PUSH].append(painted - pushed)
        self.times[TRIP].append(painted - trace.began)
        self.times[MOVE_WORK].append(trace.main_thread_ms)

    async def play(self, seq, text):
        page = self.phone.page
        action = await page.evaluate("(text) => Choice.actions.find((action) => action.text === text)", text)
        if "spot" in action and action["spot"] != await page.evaluate("Choice.spot"):
            await self.tap(f"at-{action['spot']}", SELECT)
            assert await page.evaluate("Choice.spot") == action["spot"]
        await page.evaluate("({ target, piece }) => Choice.set({ target, piece })", action)
        trace = await self.tap(f"play-{action['verb']}", SEND, seq + 1)
        self.times[REPLY].append(trace.painted("board:drawn") - trace.time_of("lifted"))

    async def tap(self, element_id, measure, seq=0):
        place = await self.phone.aim_at(element_id)
        async with self.phone.measuring() as trace:
            await self.phone.tap(*place)
            await self.phone.settle(seq)
        lifted = trace.time_of("lifted")
        self.times[measure].append(trace.painted("board:choice", after=lifted) - lifted)
        return trace


async def take_seats(stack, servers, game, terms):
    """The same match on each server."""
    terms = [{"game": game, "players": 4, **terms}]
    staged = await asyncio.gather(*(asyncio.to_thread(server.stage, terms) for server in servers))
    return [
        Seat(
            server,
            each["matches"][0],
            await stack.enter_async_context(slow_link(server.port, ONE_WAY_MS / 1000)),
        )
        for server, each in zip(servers, staged, strict=True)
    ]


async def paint(stack, servers, browser, game):
    seats = await take_seats(stack, servers, game, LATE[game])
    for seat in seats:
        await seat.open(browser, playback=True)
    for _ in range(LOADS):
        for seat in seats:
            await seat.close()
            await seat.open(browser)
    for seq, colour, action in seats[0].match["actions"][:ACTIONS]:
        for seat in seats:
            await (seat.play(seq, action) if colour == seat.colour else seat.watch(seq, colour, action))
    old, new = ({name: statistics.median(times) for name, times in seat.times.items()} for seat in seats)
    for name, target in TARGETS.items():
        compare(f"{name}, {game}, median of {len(seats[0].times[name])}", old[name], new[name], target)
    for name, load in (("with", RETURN_WORK), ("without", LOAD_WORK)):
        print(
            f"A pushed move against a page load {name} playback, {game}: {new[MOVE_WORK] / new[load]:.2f} "
            f"(target: 0.1); {old[MOVE_WORK] / old[load]:.2f} at the baseline"
        )
    for seat in seats:
        await seat.close()


async def nodes(stack, servers, browser, game):
    for name, seat in zip(
        ("the baseline", "today"), await take_seats(stack, servers, game, LONG[game]), strict=True
    ):
        actions = seat.match["actions"][:QUICK_MOVES]
        assert len(actions) == QUICK_MOVES
        await seat.open(browser)
        for action in actions:
            await seat.post(*action)
        await seat.phone.page.wait_for_function(
            "(seq) => Board.root.dataset.seq > seq", arg=actions[-1][0], timeout=120_000
        )
        held = await seat.phone.nodes()
        await seat.close()
        await seat.open(browser)
        fresh = await seat.phone.nodes()
        await seat.close()
        print(
            f"Nodes after {QUICK_MOVES} quick moves, {game}, {name}: {held / fresh:.1f} × a fresh page's "
            f"(target: 2); {held} against {fresh}"
        )


async def main(wanted):
    parts = [part for part in (paint, nodes) if part.__name__ in wanted] or [paint, nodes]
    games = [game for game in LATE if game in wanted] or list(LATE)
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with both_servers() as servers:
        async with async_playwright() as playwright, AsyncExitStack() as stack:
            browser = await playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
            stack.push_async_callback(browser.close)
            for part in parts:
                for game in games:
                    await part(stack, servers, browser, game)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
