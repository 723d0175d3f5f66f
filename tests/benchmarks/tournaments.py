"""How long a round of 256 takes to pair and start, and what that costs a move elsewhere.

Run with `python -m tests.benchmarks.tournaments`. See docs/developers/performance.md.
"""

import asyncio
import json
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from itertools import cycle
from random import Random
from statistics import median
from urllib.request import urlopen

from games.tournaments import pairing
from tests.benchmarks.load import bench_server, seat_all
from tests.benchmarks.server import lasting, paced

FIELD = 256
ROUNDS = 12
MAX_SECONDS = 5
MAX_SLOWDOWN = 10
"""Of the slowest move while a round starts, against the median. Pairing under a lock would pass it."""
HEAD_START_SECONDS = 4

OPEN = """
from datetime import timedelta
from django.utils import timezone
from accounts.models import User
from games.models import Terms
from games.tournaments import organising
from games.tournaments.models import Entrant, Tournament
from games.tournaments.plans import Plan
field = User.objects.order_by("-pk")[:{field}]
cup = organising.create(field[0], Plan("Cup", Terms("otrixx", {seats})))
Entrant.objects.bulk_create(Entrant(tournament=cup, user=user) for user in field)
start = timezone.now() + timedelta(seconds={wait})
Tournament.objects.filter(pk=cup.pk).update(starts_at=start, due_at=start)
print(cup.pk, start.timestamp())
"""


def slowest_pairing(seats):
    rng, points, earlier, slowest = Random(1), dict.fromkeys(range(FIELD), 0), [], 0
    for number in range(ROUNDS):
        began = time.perf_counter()
        tables = pairing.swiss(points, earlier, seats, number, ROUNDS - number - 1)
        slowest, earlier = max(slowest, time.perf_counter() - began), earlier + tables
        for table in tables:
            points[rng.choice(table)] += 12
    return slowest, max(pairing.meetings(earlier).values()) - 1


async def moves_while_it_starts(server, seats):
    """The seconds from its set time until all its matches run, and the ms of moves before and during that."""
    async with AsyncExitStack() as stack:
        tables = cycle(await seat_all(stack, lasting(server, "ditic", 10), server))
        await asyncio.to_thread(server.stage, people=FIELD)
        code = OPEN.format(field=FIELD, seats=seats, wait=HEAD_START_SECONDS)
        opened = await asyncio.to_thread(server.manage, "shell", "-v0", "-c", code)
        pk, start = opened.stdout.split()

        def wait_for_its_matches():
            time.sleep(max(float(start) - time.time(), 0))
            while not json.load(urlopen(f"{server.url}/api/v1/tournaments/{pk}"))["rounds"]:
                time.sleep(1)

        waiting, before, during = asyncio.create_task(asyncio.to_thread(wait_for_its_matches)), [], []
        while not waiting.done():
            (during if time.time() > float(start) else before).append(await paced(next(tables).move()))
        await waiting
        return time.time() - float(start), before, during


def main():
    met = True
    for seats in 2, 3, 4:
        seconds, repeats = slowest_pairing(seats)
        print(
            f"Pairing {FIELD} at tables of {seats}: {seconds:.2f} s at worst, with {repeats} repeat meetings"
        )
        met &= seconds < MAX_SECONDS
    with tempfile.TemporaryDirectory() as folder, bench_server(folder) as server:
        for seats in 2, 4:
            seconds, before, during = asyncio.run(moves_while_it_starts(server, seats))
            usual = median(before)
            print(
                f"Starting all tables of {seats}: {seconds:.1f} s. Meanwhile, {len(during)} moves took "
                f"{median(during) / usual:.2f} × the usual {usual:.1f} ms, "
                f"and {max(during) / usual:.1f} × at worst"
            )
            met &= max(during) < MAX_SLOWDOWN * usual
    sys.exit(not met)


if __name__ == "__main__":
    main()
