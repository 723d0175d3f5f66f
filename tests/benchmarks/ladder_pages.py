"""The leaderboard and profiles with 100,000 players and 500,000 matches, against a tenth of that.

Run with `python -m tests.benchmarks.ladder_pages`. Each size is a process with its own database, and the two
take turns, so that a busy machine slows both alike. It exits 1 past 1.5 ×, or if query counts differ.
"""

import argparse
import multiprocessing
import statistics
import sys
import time

from tests.benchmarks import history  # isort: split

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games import catalog
from games.ratings import rebuild
from games.ratings.leaderboard import PAGE_SIZE, Leaderboard

LIMIT = 1.5
ROUNDS = 25
PAGES = {
    "Both ladders": "/leaderboard/",
    "First page": "/leaderboard/otrixx/",
    "Middle page": "/leaderboard/otrixx/?page={middle}",
    "Last full page": "/leaderboard/otrixx/?page={last}",
    "With idle players": "/leaderboard/otrixx/?idle=1&page={last}",
    "Search, every name fits": "/leaderboard/otrixx/?q=play",
    "Search, no name fits": "/leaderboard/otrixx/?q=nobody",
    "A profile": "/players/player600/",
    "The busiest profile": "/players/player1/",
    "Its older matches": "/players/player1/?before={half}",
}


def site(players, pipe):
    """Build a site, then answer each page's name with its time in ms and its number of queries."""
    if connection.vendor == "postgresql":
        connection.settings_dict["TEST"]["NAME"] = f"test_ladder_{players}"
    with history.database():
        history.fill(players, 5 * players)
        for game in catalog.GAMES:
            rebuild.rebuild(game)
        history.analyse()
        last = Leaderboard("otrixx").count // PAGE_SIZE
        client = Client()
        client.force_login(User.objects.get(pk=players // 10))
        for name in iter(pipe.recv, None):
            url = PAGES[name].format(middle=last // 2, last=last, half=5 * players // 2)
            with CaptureQueriesContext(connection) as queries:
                began = time.perf_counter()
                assert client.get(url).status_code == 200
                pipe.send((1000 * (time.perf_counter() - began), len(queries)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100_000)
    players = parser.parse_args().players
    context, pipes, missed = multiprocessing.get_context("spawn"), [], False
    for size in (players // 10, players):
        ours, theirs = context.Pipe()
        context.Process(target=site, args=(size, theirs)).start()
        pipes.append(ours)
        theirs.close()
    for name in PAGES:
        samples = [[], []]
        for _ in range(ROUNDS):
            for pipe, taken in zip(pipes, samples, strict=True):
                pipe.send(name)
                taken.append(pipe.recv())
        small, large = (statistics.median(ms for ms, _ in taken) for taken in samples)
        few, many = (taken[-1][1] for taken in samples)
        print(
            f"{name}: {small:.1f} and {large:.1f} ms, {large / small:.2f} ×; {few} and {many} queries",
            flush=True,
        )
        missed |= large > LIMIT * small or few != many
    for pipe in pipes:
        pipe.send(None)
    return missed


if __name__ == "__main__":
    sys.exit(main())
