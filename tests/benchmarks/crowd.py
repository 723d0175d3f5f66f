"""How much 16 visitors on one page slow a move. See docs/developers/performance.md.

Run with `python -m tests.benchmarks.crowd [PAGE...]`.
"""

import asyncio
import ipaddress
import itertools
import json
import sys
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack
from statistics import median, quantiles

from tests.benchmarks.load import bench_server, seat_all
from tests.benchmarks.server import lasting
from tests.support.wire import Browser

VISITORS = 16
MOVES = 60
PAUSE_SECONDS = 0.05
"""Between moves. Long enough that the visitors are always at work when one arrives."""
MAX_SLOWDOWN = 4
SET_UP = "from tests.benchmarks.site import crowd; crowd.set_up()"

numbers = itertools.count(1)


def visits(site):
    """For each page, a function that makes one visit, and the status that it should get."""

    def get(path):
        # Stepping to another position each time, as far as the page has positions.
        return lambda browser: browser.get(path.format(at=37 * next(numbers) % site["events"])), 200

    def post(path, fields):
        def visit(browser):
            # From a new address each time, so that no limit by address spares the server.
            number = next(numbers)
            address = f"X-Forwarded-For: {ipaddress.ip_address('198.18.0.0') + number}"
            return browser.post(path, fields(number), address)

        return visit, 302

    password = site["password"]
    return {
        "replay": get(f"/matches/{site['match']}/replay/?at={{at}}"),
        "review": get(f"/matches/{site['match']}/review/?at={{at}}"),
        "search": get("/leaderboard/otrixx/?q=p"),
        "record": get(f"{site['opened']}?at={{at}}"),
        "upload": post("/records/", lambda _: {"text": site["record"]}),
        "log-in": post("/accounts/login/", lambda _: {"login": site["name"], "password": password}),
        "sign-up": post(
            "/accounts/signup/",
            lambda n: {"username": f"new{n}", "password1": password, "password2": password},
        ),
        "puzzle": get("/puzzles/ditic/1/"),
        "tournament": get(f"/tournaments/{site['cup']}/"),
        "rules": get("/rules/ditic/"),
    }


async def moves(tables, count):
    times = []
    for _ in range(count):
        await asyncio.sleep(PAUSE_SECONDS)
        times.append(await next(tables).move())
    return times


async def measure(server, tables, name, visit, expected, session):
    statuses, stop = Counter(), False

    async def keep_visiting():
        browser = Browser(server.port, session)
        while not stop:
            statuses[(await visit(browser))[0]] += 1
        browser.close()

    alone = await moves(tables, MOVES // 4)
    began, crowd = time.perf_counter(), asyncio.gather(*(keep_visiting() for _ in range(VISITORS)))
    await asyncio.sleep(0.5)
    crowded = await moves(tables, MOVES)
    stop = True
    await crowd
    rate = statuses[expected] / (time.perf_counter() - began)
    usual = median(alone + await moves(tables, MOVES // 4))
    ratio, p95 = median(crowded) / usual, quantiles(crowded, n=20)[-1] / usual
    others = {status: count for status, count in statuses.items() if status != expected}
    print(
        f"{name}: {ratio:.1f} × the usual {usual:.1f} ms, p95 {p95:.1f} ×; {rate:.0f} visits a second",
        others or "",
        flush=True,
    )
    return ratio <= MAX_SLOWDOWN and not others


async def main(server, names):
    set_up = server.manage("shell", "-v0", "-c", SET_UP)
    assert set_up.returncode == 0, set_up.stderr
    site, met = json.loads(set_up.stdout), []
    async with asyncio.timeout(600), AsyncExitStack() as stack:
        tables = itertools.cycle(await seat_all(stack, lasting(server, "ditic", 10), server))
        await moves(tables, 20)
        for name, (visit, expected) in visits(site).items():
            if name in names or not names:
                session = site["session"] if name == "record" else ""
                met.append(await measure(server, tables, name, visit, expected, session))
    return all(met)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, bench_server(folder, TESSERA_TRUSTED_PROXIES="1") as server:
        sys.exit(not asyncio.run(main(server, sys.argv[1:])))
