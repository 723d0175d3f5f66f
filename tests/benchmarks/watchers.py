"""What 200 watchers of the largest tournament cost everyone else, while a result comes each second.

Run with `python -m tests.benchmarks.watchers`. See docs/developers/performance.md.
"""

import asyncio
import gzip
import html
import itertools
import json
import re
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import AsyncExitStack
from statistics import median, quantiles

from tests.benchmarks.load import bench_server, seat_all
from tests.benchmarks.server import lasting
from tests.support.wire import HTMX, Browser

WATCHERS = 200
ARRIVING_SECONDS, SECONDS = 15, 45
PAUSE_SECONDS = 0.07
MAX_SLOWDOWN = 2
SET_UP = "from tests.benchmarks.site import watchers; watchers.set_up()"


async def watch(browser, cup, arrival, statuses, times):
    """As a page does that has its standings and its boards in view all the time."""

    async def ask(path, *headers):
        began = time.perf_counter()
        status, body = await browser.get(path, *headers)
        statuses[status] += 1
        times.append(time.perf_counter() - began)
        return gzip.decompress(body).decode() if status == 200 else ""

    await asyncio.sleep(arrival)
    state = tables = await ask(f"/tournaments/{cup}/")
    while True:
        path, every = re.search(
            r'id="tournament".*? hx-get="(.*?)" hx-trigger="every (\d+)s"', state
        ).groups()
        version = re.search(r'name="version" value="(.*?)"', tables)[1]
        statuses["seconds between polls"] = int(every)
        await asyncio.sleep(int(every))
        state = await ask(html.unescape(path), HTMX) or state
        tables = await ask(f"/tournaments/{cup}/tables/?version={version}", HTMX) or tables


async def bring_results(port, losers, statuses):
    for match, session in losers:
        loser, pause = Browser(port, session), asyncio.create_task(asyncio.sleep(1))
        statuses["results"] += (await loser.post(f"/matches/{match}/leave/", {"wish": "resign"}, HTMX))[
            0
        ] == 200
        loser.close()
        await pause


async def others(tables, pages, seconds):
    """The ms of moves and of other pages, in turn."""
    times, end = defaultdict(list), time.perf_counter() + seconds
    while time.perf_counter() < end:
        for name, path in {"a move": "", **pages}.items():
            await asyncio.sleep(PAUSE_SECONDS)
            times[name].append(await (next(tables).page(path) if path else next(tables).move()))
    return times


async def main(server):
    set_up = server.manage("shell", "-v0", "-c", SET_UP)
    assert set_up.returncode == 0, set_up.stderr
    site, statuses, polls = json.loads(set_up.stdout), Counter(), []
    pages = {"another tournament's page": f"/tournaments/{site['small']}/", "the home page": "/"}
    async with asyncio.timeout(300), AsyncExitStack() as stack:
        tables = itertools.cycle(await seat_all(stack, lasting(server, "ditic", 20), server))
        _, body = await Browser(server.port).get(f"/tournaments/{site['cup']}/")
        print(f"The page has {len(re.findall(r'<[a-z]', gzip.decompress(body).decode()))} elements")
        alone = await others(tables, pages, SECONDS / 3)
        load = [
            watch(
                Browser(server.port, session), site["cup"], ARRIVING_SECONDS * at / WATCHERS, statuses, polls
            )
            for at, session in enumerate(site["sessions"][-WATCHERS:])
        ]
        crowd = asyncio.gather(*load, bring_results(server.port, site["losers"], statuses))
        crowded = await others(tables, pages, ARRIVING_SECONDS + SECONDS)
        assert not crowd.done(), crowd.exception()
        crowd.cancel()
        await asyncio.gather(crowd, return_exceptions=True)
    print(f"{dict(statuses)}; they wait {1000 * median(polls):.0f} ms, and {1000 * max(polls):.0f} at most")
    ratios = {name: median(crowded[name]) / median(times) for name, times in alone.items()}
    for name, times in alone.items():
        p95 = quantiles(crowded[name], n=20)[-1] / median(times)
        print(f"{name}: {ratios[name]:.2f} × the usual {median(times):.1f} ms, p95 {p95:.1f} ×")
    return max(ratios.values()) <= MAX_SLOWDOWN and statuses.keys() <= {
        200,
        204,
        "results",
        "seconds between polls",
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, bench_server(folder) as server:
        sys.exit(not asyncio.run(main(server)))
