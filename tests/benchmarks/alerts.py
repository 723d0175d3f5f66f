"""How soon alerts reach a receiver that takes 200 ms. See docs/developers/performance.md.

Run with `python -m tests.benchmarks.alerts`.
"""

import asyncio
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from statistics import median

from tests.benchmarks.load import bench_server, seat_all
from tests.support.receivers import ReceiverServer
from tests.support.server import wait_for

ALERTS, MATCHES, RECEIVER_SECONDS, TIMED_TURNS = 1000, 500, 0.2, 10
CRASHED_ALERTS, MAX_SECONDS_AFTER_A_CRASH = 20, 15
MAX_SHARE = 0.3
"""Of the time that sending them one after another takes: a minute of 200 seconds."""


def run(server, call):
    done = server.manage("shell", "--no-imports", "-c", f"from tests.benchmarks.site.alerts import *; {call}")
    assert done.returncode == 0, done.stderr


def backlog_seconds(server, outside, matches, each):
    outside.take()
    run(server, f"queue_turns({matches}, {each})")
    began = time.perf_counter()
    wait_for(lambda: len(outside.received) >= ALERTS, 300, "the alerts")
    return time.perf_counter() - began + RECEIVER_SECONDS


async def delays(server, outside, matches):
    """From sending the move that ends a turn until its alert arrives."""
    outside.take()
    async with AsyncExitStack() as stack:
        for table in await seat_all(stack, matches, server):
            while table.actions[0][1] == table.actions[1][1]:
                await table.move()
            began = time.perf_counter()
            await table.move()
            await asyncio.to_thread(outside.wait_for)
            yield time.perf_counter() - began


async def print_delays(server, outside, matches):
    for format in "json", "push":
        run(server, f"give_receivers({outside.url!r}, {format!r})")
        timed = [matches.pop() for _ in range(TIMED_TURNS)]
        times = [seconds async for seconds in delays(server, outside, timed)]
        print(f"From a move to its alert, {format}: median {median(times):.2f} s, worst {max(times):.2f} s")


def seconds_after_a_crash(server, outside):
    """From starting a server again until the alerts that it was sending when it was killed have come."""
    run(server, f"give_receivers({outside.url!r}, 'ntfy')")
    outside.take()
    outside.delay_seconds = 5
    run(server, f"queue_turns({CRASHED_ALERTS}, 1)")
    wait_for(lambda: len(outside.received) >= CRASHED_ALERTS, what="the first tries")
    server.kill()
    outside.take()
    outside.delay_seconds, began = 0, time.perf_counter()
    server.start()
    wait_for(lambda: len(outside.received) >= CRASHED_ALERTS, 300, "the alerts")
    return time.perf_counter() - began


def main():
    cases = {
        "one JSON webhook": ("json", 1, 1, ALERTS),
        "1,000 devices on one push service": ("push", ALERTS // MATCHES, MATCHES, 1),
        "1,000 ntfy topics on one server": ("ntfy", ALERTS // MATCHES, MATCHES, 1),
    }
    shares = []
    with (
        tempfile.TemporaryDirectory() as folder,
        bench_server(folder, TESSERA_ALLOW_PRIVATE_HOOKS="1") as server,
        ReceiverServer() as outside,
    ):
        outside.delay_seconds = RECEIVER_SECONDS
        matches = server.stage({"game": "otrixx", "seed": n} for n in range(MATCHES))["matches"]
        for name, (format, receivers, *queued) in cases.items():
            run(server, f"give_receivers({outside.url!r}, {format!r}, {receivers})")
            seconds = backlog_seconds(server, outside, *queued)
            shares.append(seconds / (ALERTS * RECEIVER_SECONDS))
            print(f"{ALERTS} alerts to {name}: {shares[-1]:.0%} of one by one ({seconds:.1f} s)", flush=True)
        asyncio.run(print_delays(server, outside, matches))
        after_a_crash = seconds_after_a_crash(server, outside)
        print(f"From a restart until the alerts that a crash cut off have come: {after_a_crash:.1f} s")
    sys.exit(max(shares) > MAX_SHARE or after_a_crash > MAX_SECONDS_AFTER_A_CRASH)


if __name__ == "__main__":
    main()
