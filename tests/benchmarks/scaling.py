"""Pages with 100,000 players and 500,000 matches, against a tenth of that.

Each size is a process with its own database. The two take turns, and each page's best time counts, so that
a busy machine favours neither.
"""

import argparse
import multiprocessing
import time
from contextlib import suppress

from tests.benchmarks import history  # isort: split

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.services import statistics

LIMIT = 1.5
ROUNDS = 25


def compare(pages, prepare):
    """Print each page's two times. Returns whether one is past LIMIT or differs in its number of queries.

    `pages` maps names to URLs. `prepare(players)`, a top-level function, runs after `history.fill` and
    returns the user to sign in and the values to format the URLs with.
    """
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100_000)
    players = parser.parse_args().players
    context, pipes, missed = multiprocessing.get_context("spawn"), [], False
    for size in (players // 10, players):
        ours, theirs = context.Pipe()
        context.Process(target=_site, args=(size, prepare, theirs)).start()
        pipes.append(ours)
        theirs.close()
    try:
        for name, url in pages.items():
            rounds = [[_ask(pipe, url) for pipe in pipes] for _ in range(ROUNDS)]
            (small, few), (large, many) = map(min, zip(*rounds, strict=True))
            ratio = large / small
            print(
                f"{name}: {small:.1f} and {large:.1f} ms, {ratio:.2f} ×; {few} and {many} queries", flush=True
            )
            missed |= ratio > LIMIT or few != many
    finally:
        for pipe in pipes:
            pipe.close()
    return missed


def _ask(pipe, url):
    pipe.send(url)
    return pipe.recv()


def _site(players, prepare, pipe):
    """Build a site, then answer each URL with its time in ms and its number of queries."""
    if connection.vendor == "postgresql":
        connection.settings_dict["TEST"]["NAME"] = f"test_scaling_{players}"
    with history.database(), suppress(EOFError):
        history.fill(players, 5 * players)
        statistics.analyse()
        user, values = prepare(players)
        statistics.analyse()
        client = Client()
        client.force_login(user)
        while url := pipe.recv().format(**values):
            with CaptureQueriesContext(connection) as queries:
                began = time.perf_counter()
                assert client.get(url).status_code == 200, url
                pipe.send((1000 * (time.perf_counter() - began), len(queries)))
