"""A move's trip to the opponents, and moves a second, against the baseline.

Run with `python -m tests.benchmarks.moves [PLAYERS]`. Matches have four players by default.
"""

import asyncio
import sys
from contextlib import AsyncExitStack
from statistics import median

from tests.benchmarks.baseline import both_servers, compare
from tests.benchmarks.load import Table, rate, seat_all
from tests.benchmarks.server import MID_MATCH, TABLES, paced

LATE = {4: {"otrixx": 60, "ditic": 250}, 2: MID_MATCH}
WARM_UP, TIMED, ROUNDS = 2, 15, 4


async def same_tables(stack, servers, game, players):
    """On each server, the same matches: those with the most play left in them."""
    terms = {"game": game, "players": players, "at": LATE[players][game]}
    order = [{**terms, "seed": seed} for seed in range(TABLES * 3 // 2)]
    staged = await asyncio.gather(*(asyncio.to_thread(server.stage, order) for server in servers))
    lasting = [sorted(each["matches"], key=lambda match: -len(match["actions"]))[:TABLES] for each in staged]
    return [await seat_all(stack, *each) for each in zip(lasting, servers, strict=True)]


async def trips(name, old, new):
    """Each move is played on one server, then on the other."""
    to_all, to_next = [], []
    for number in range(WARM_UP + TIMED):
        for pair in zip(old, new, strict=True):
            (_, mover, _), (_, following, _) = pair[0].actions[:2]
            arrivals = [await paced(table.timed_move()) for table in pair]
            if number >= WARM_UP:
                to_all.append([max(each.values()) for each in arrivals])
                to_next += [[each[following] for each in arrivals]] if following != mover else []
    compare(f"Move to every opponent, {name}", *map(median, zip(*to_all, strict=True)), "0.6")
    compare(f"Move to the next player, {name}", *map(median, zip(*to_next, strict=True)), "0.6")


async def rates(name, old, new):
    rounds = [[await rate(tables, Table.move, 1) for tables in (old, new)] for _ in range(ROUNDS)]
    compare(f"Moves a second, {name}", *map(median, zip(*filter(all, rounds), strict=True)), "2", "a second")


async def main(players="4"):
    with both_servers() as servers:
        for game in MID_MATCH:
            async with asyncio.timeout(600), AsyncExitStack() as stack:
                tables = await same_tables(stack, servers, game, int(players))
                await trips(game, *tables)
                await rates(game, *tables)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
