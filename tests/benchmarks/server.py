"""Moves through the real server, against a bare signed-in reply. See docs/developers/performance.md.

Run with `python -m tests.benchmarks.server [PART...]`.
"""

import asyncio
import statistics
import sys
import tempfile
from contextlib import AsyncExitStack
from functools import partial

import psutil

from config.server.network import allow_many_sockets
from tests.benchmarks.load import Table, bench_server, rate, seat_all
from tests.support import services
from tests.support.wire import Browser

MID_MATCH = {"otrixx": 40, "ditic": 150}
IDLE_SOCKETS = 2000
SPECTATORS = 200
TABLES = 16
THINKING = 0.01
median = statistics.median


def staged(server, game, count, **terms):
    terms = {"at": MID_MATCH[game], **terms}
    return server.stage([{"game": game, "seed": seed, **terms} for seed in range(count)])["matches"]


def lasting(server, game, count):
    """Matches from mid-match on, with the most play left in them."""
    return sorted(staged(server, game, 2 * count), key=lambda match: -len(match["actions"]))[:count]


def report(name, value, target, detail=""):
    print(f"{name}: {value} (target: {target}){detail and '; ' + detail}", flush=True)


async def paced(step):
    await asyncio.sleep(THINKING)
    return await step


async def latency(server, stack):
    sessions = server.stage(people=IDLE_SOCKETS)["sessions"]
    games = {game: await seat_all(stack, lasting(server, game, 10), server) for game in MID_MATCH}
    for tables in games.values():
        for table in tables:
            await table.move(), await table.page()
    process = psutil.Process(server.process.pid)
    idle = sum(each.memory_info().rss for each in [process, *process.children(recursive=True)])
    before = process.memory_info().rss
    for session in sessions:
        await stack.enter_async_context(Browser(server.port, session).socket("/ws/"))
    await asyncio.sleep(2)
    report("Idle server", f"{idle / 2**20:.0f} MiB", "200 MiB")
    report("Idle socket", f"{(process.memory_info().rss - before) / 1024 / IDLE_SOCKETS:.0f} KiB", "50 KiB")
    for game, tables in games.items():
        moves, pages, bare = [], [], []
        for table in tables * 30:
            moves.append(await paced(table.move()))
            pages.append(await paced(table.page()))
            bare.append(await paced(table.page("/bare/")))
        move, page, bare = map(median, (moves, pages, bare))
        report(f"Empty page, {game}", f"{page / bare:.2f} ×", "1.6 ×", f"{page:.1f} ms against {bare:.1f} ms")
        report(f"Move to opponent, {game}", f"{move / bare:.2f} ×", "2.0 ×", f"{move:.1f} ms")
        report(f"Its p95, {game}", f"{statistics.quantiles(moves, n=20)[-1] / move:.2f} × the median", "2 ×")


async def saturation(server, stack):
    bare_reply = partial(Table.page, path="/bare/")
    for game in MID_MATCH:
        tables = await seat_all(stack, lasting(server, game, TABLES), server)
        rounds = [(await rate(tables, bare_reply, 1), await rate(tables, Table.move, 1)) for _ in range(4)]
        pages, moves = map(median, zip(*[pair for pair in rounds if pair[1]], strict=True))
        report(
            f"Moves a second, {game}",
            f"{moves / pages:.0%}",
            "25%",
            f"{moves:.0f} against {pages:.0f} replies",
        )


async def twins(first, second, moves):
    """The median times of the same moves on two sets of tables, taking turns."""
    pairs = [
        (await paced(one.move()), await paced(other.move()))
        for one, other in zip(first, second, strict=True)
        for _ in range(min(moves, len(one.actions)))
    ]
    return map(median, zip(*pairs, strict=True))


async def spectators(server, stack):
    for game in MID_MATCH:
        alone, watched = [await seat_all(stack, staged(server, game, 2), server) for _ in range(2)]
        for table in watched:
            table.spectators = [await table.watch(Browser(server.port)) for _ in range(SPECTATORS)]
        few, many = await twins(alone, watched, 40)
        report(
            f"{SPECTATORS} spectators, {game}",
            f"{many / few:.1f} ×",
            "10 ×",
            f"{many:.1f} ms against {few:.1f} ms",
        )


async def long_log(server, stack):
    short = await seat_all(stack, staged(server, "otrixx", 30, at=20), server)
    long = await seat_all(stack, staged(server, "otrixx", 30, at=20, log_length=600), server)
    early, late = await twins(short, long, 5)
    report(
        "Event 600 against event 20",
        f"{late / early:.2f} ×",
        "1.2 ×",
        f"{late:.1f} ms against {early:.1f} ms",
    )


async def two_servers(_, stack):
    if not services.installed():
        print(f"Two servers: not measured. {services.HINT}")
        return
    postgres, redis = stack.enter_context(services.Postgres()), stack.enter_context(services.Redis())
    folder = stack.enter_context(tempfile.TemporaryDirectory())
    servers = [
        stack.enter_context(bench_server(folder, DATABASE_URL=postgres.url, REDIS_URL=redis.url))
        for _ in "12"
    ]
    rates = []
    for used in (servers[:1], servers):
        tables = await seat_all(stack, lasting(servers[0], "ditic", TABLES), *used)
        await rate(tables, Table.move, 1)
        psutil.cpu_percent()
        rates.append(await rate(tables, Table.move, 5))
        busy = psutil.cpu_percent()
        print(f"{len(used)} on PostgreSQL and Redis: {rates[-1]:.0f} moves a second, cores {busy:.0f}% busy")
    print(f"Two servers against one: {rates[1] / rates[0]:.2f} ×")


PARTS = {part.__name__: part for part in (latency, saturation, spectators, long_log, two_servers)}


async def main(names):
    allow_many_sockets()
    for name in names or PARTS:
        with tempfile.TemporaryDirectory() as folder, bench_server(folder) as server:
            async with asyncio.timeout(600), AsyncExitStack() as stack:
                await PARTS[name](server, stack)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
