"""Resident memory under a steady mixed load, against the baseline. See docs/developers/performance.md.

Run with `python -m tests.benchmarks.memory [MINUTES]`. It takes 30 minutes by default.
"""

import asyncio
import ipaddress
import itertools
import json
import random
import sys
import time
from collections import Counter
from contextlib import AsyncExitStack
from statistics import linear_regression

import psutil

from tests.benchmarks import crowd
from tests.benchmarks.baseline import both_servers
from tests.benchmarks.load import Table
from tests.support.wire import Browser, board_after

TABLES = 8
MOVES_A_SECOND = 3
MATCHES_A_BATCH = 16
PEOPLE = 500
SECONDS_BETWEEN_FORMS = 4
REPORTS = 10
LEVEL_MIB = 2
"""The most that a level server grows in the second half of the run."""

PAGES = [
    "/",
    "/lobby/",
    "/matches/",
    "/matches/?status=finished",
    "/leaderboard/ditic/",
    "/players/{name}/",
    "/tournaments/",
    "/rules/otrixx/",
    "/learn/ditic/2/",
    "/puzzles/otrixx/{puzzle}/",
    "/computer/",
    "/matches/{match}/",
    "/matches/{match}/log/",
    "/matches/{match}/pictures/?start={at}",
    "/matches/{match}/replay/?at={at}",
]


class Load:
    """The same for each server. Matches end and are replaced, so boards and addresses keep changing."""

    def __init__(self, server):
        self.server, self.random, self.statuses = server, random.Random(0), Counter()
        self.seeds, self.matches, self.tables, self.begun = itertools.count(), [], [], []
        set_up = server.manage("shell", "-v0", "-c", crowd.SET_UP)
        assert set_up.returncode == 0, set_up.stderr
        self.site = json.loads(set_up.stdout)
        self.sessions = server.stage(people=PEOPLE)["sessions"]
        self.crowd_visits = crowd.visits(self.site)

    async def second(self, number):
        for _ in range(MOVES_A_SECOND):
            await self.move()
        await self.visit(self.random.choice(self.sessions))
        await self.visit("")
        if number % SECONDS_BETWEEN_FORMS == 0:
            await self.crowd_visit()

    async def move(self):
        while len(self.tables) < TABLES:
            self.tables.append(await Table(await self.next_match(), self.server).__aenter__())
            self.begun.append(self.tables[-1].id)
        table = self.random.choice(self.tables)
        await table.move()
        for browser in table.browsers.values():
            browser.close()  # The server closes an idle connection, and this client would not try again.
        if not table.actions:
            self.tables.remove(table)
            await table.aclose()

    async def next_match(self):
        if not self.matches:
            terms = [
                {"game": ("otrixx", "ditic")[seed % 2], "seed": seed, "players": 2 + seed % 3, "last": 60}
                for seed in itertools.islice(self.seeds, MATCHES_A_BATCH)
            ]
            self.matches = (await asyncio.to_thread(self.server.stage, terms))["matches"]
        return self.matches.pop()

    async def visit(self, session):
        """From a new address, on a new connection: a page, and a look at a running match."""
        browser = Browser(self.server.port, session)
        address = ipaddress.ip_address("198.18.0.0") + self.random.randrange(2**17)
        path = self.random.choice(PAGES).format(
            name=self.site["name"],
            puzzle=self.random.randint(1, 20),
            match=self.random.choice(self.begun),
            at=self.random.randrange(30),
        )
        self.statuses[(await browser.get(path, f"X-Forwarded-For: {address}"))[0]] += 1
        async with browser.socket(self.random.choice(self.tables).path) as page:
            await board_after(page, 0)
        browser.close()

    async def crowd_visit(self):
        """A review, an opened record, an upload, a log-in, a sign-up or another of the heavier pages."""
        name = self.random.choice(list(self.crowd_visits))
        browser = Browser(self.server.port, self.site["session"] if name == "record" else "")
        visit, _ = self.crowd_visits[name]
        self.statuses[(await visit(browser))[0]] += 1
        browser.close()

    async def close(self):
        for table in self.tables:
            await table.aclose()


def resident_mib(server):
    return psutil.Process(server.process.pid).memory_info().rss / 2**20


def late_growth(sizes):
    """Over the second half, by a fitted line, since single readings go up and down."""
    late = sizes[len(sizes) // 2 :]
    return linear_regression(range(len(late)), late).slope * len(late)


async def main(servers, minutes):
    seconds, old, new = round(60 * minutes), [], []
    async with asyncio.timeout(3 * seconds + 300), AsyncExitStack() as stack:
        loads = [Load(server) for server in servers]
        for load in loads:
            stack.push_async_callback(load.close)
        began = time.monotonic()
        for number in range(1, seconds + 1):
            for load, sizes in zip(loads, (old, new), strict=True):
                await load.second(number)
                sizes.append(resident_mib(load.server))
            if number == 1 or number % (seconds // REPORTS) == 0:
                print(f"Minute {number / 60:.1f}: {new[-1]:.1f} MiB; the baseline {old[-1]:.1f}", flush=True)
            await asyncio.sleep(began + number - time.monotonic())
    print(
        f"Growth in the second half: {late_growth(new):+.1f} MiB (target: {LEVEL_MIB}); "
        f"the baseline {late_growth(old):+.1f}. At the end: {new[-1] / old[-1]:.2f} × the baseline"
    )
    print(f"Answers by status: {dict(loads[1].statuses)}; the baseline {dict(loads[0].statuses)}")
    return late_growth(new) <= LEVEL_MIB and max(loads[1].statuses) < 400


if __name__ == "__main__":
    with both_servers(TESSERA_TRUSTED_PROXIES="1") as servers:
        sys.exit(not asyncio.run(main(servers, float(sys.argv[1]) if sys.argv[1:] else 30)))
