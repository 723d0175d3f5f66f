"""How much screening slows people's moves. See docs/developers/fair-play.md."""

import asyncio
import sys
import tempfile
from contextlib import AsyncExitStack
from random import Random
from statistics import fmean, median

import psutil

from tests.benchmarks.load import bench_server, seat_all
from tests.benchmarks.server import lasting, paced
from tests.support.server import wait_for

FINISHED_MATCHES = 10
ROUNDS = 60


async def moves_beside(process, server, matches):
    """With the screening process stopped and at work. The order is random, as actions alternate too."""
    quiet, busy, rng = [], [], Random(1)
    async with AsyncExitStack() as stack:
        tables = await seat_all(stack, matches, server)
        for _ in range(ROUNDS):
            for switch, times in rng.sample([(process.suspend, quiet), (process.resume, busy)], 2):
                switch()
                times += [await paced(table.move()) for table in tables]
        process.resume()
    return quiet, busy


async def finish(server, matches):
    for match in matches:
        async with AsyncExitStack() as stack:
            [table] = await seat_all(stack, [match], server)
            await table.move()


def main():
    with tempfile.TemporaryDirectory() as folder, bench_server(folder) as server:
        ending = server.stage({"game": "ditic", "seed": seed, "last": 1} for seed in range(FINISHED_MATCHES))
        asyncio.run(finish(server, ending["matches"]))
        matches = lasting(server, "ditic", 20)
        server.kill()  # A worker looks for what is due when it starts.
        server.start()
        children = psutil.Process(server.process.pid).children
        wait_for(children, 60)
        [process] = children()
        quiet, busy = asyncio.run(moves_beside(process, server, matches))
        assert process.is_running(), "Screening ran out of matches."
    for name, average in (("Median", median), ("Mean", fmean)):
        detail = f"{average(busy):.1f} ms against {average(quiet):.1f} ms, over {len(busy)} moves"
        print(f"{name} of a move during screening: {average(busy) / average(quiet):.2f} × ({detail})")
    return median(busy) <= 1.05 * median(quiet)


if __name__ == "__main__":
    sys.exit(not main())
