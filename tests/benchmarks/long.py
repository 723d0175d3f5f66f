"""Long matches, records and careers: what they cost their reader, and what they cost other people's moves.

Run with `python -m tests.benchmarks.long [PART...]`. See docs/developers/performance.md.
"""

import asyncio
import json
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import AsyncExitStack, closing
from functools import cache, partial
from itertools import cycle
from statistics import median, quantiles

import httpx

from games.rules.ditic.state import Ditic
from games.rules.otrixx.state import Otrixx
from tests.benchmarks.baseline import both_servers
from tests.benchmarks.load import seat_all
from tests.benchmarks.server import paced
from tests.support.long_matches import long_log
from tests.support.server import ROOT
from tests.support.wire import CSRF, HTMX, Browser

RULES = {"otrixx": Otrixx(), "ditic": Ditic()}
SHORT = {"otrixx": 250, "ditic": 1_000}
LONG = {"otrixx": 2_500, "ditic": 10_000}
"""Otrixx ends after 1,000 turns."""
PLAY_ON_AT = {"otrixx": 2_500, "ditic": 3_000}
CAREER = 5_000
PLAY_ONS, DOWNLOADS, STEPS, USUAL_MOVES = 8, 3, 30, 30
MAX_SLOWDOWN, MAX_STEP_RATIO = 5, 1.5
NAMES = "baseline", "today"


@cache
def log_of(game, length):
    events = long_log(RULES[game], length)
    assert len(events) == length
    return events


def set_up(server, call):
    code = f"import runpy; runpy.run_path({str(ROOT / 'tests/benchmarks/site/long.py')!r}){call}"
    result = server.manage("shell", "-v0", "-c", code)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def store_matches(server, logs):
    with tempfile.NamedTemporaryFile("w") as file:
        json.dump(logs, file)
        file.flush()
        return set_up(server, f"['matches']({file.name!r})")


def web_client(server, session):
    """Unlike `Browser`, it follows redirects."""
    cookies = {"sessionid": session, "csrftoken": CSRF}
    headers = {"X-CSRFToken": CSRF}
    return httpx.AsyncClient(
        base_url=server.url, cookies=cookies, headers=headers, follow_redirects=True, trust_env=False
    )


async def open_record(client, game, events):
    text = f"game: {game}\nplayers: 4\n\n" + "\n".join(events)
    return (await client.post("/records/", data={"text": text})).raise_for_status().url.path


async def playing_tables(stack, server):
    terms = [{"game": "ditic", "seed": seed, "players": 4, "at": 100} for seed in range(6)]
    tables = await seat_all(stack, server.stage(terms)["matches"], server)
    for table in tables * 2:
        await table.move()
    return (table for table in cycle(tables) if len(table.actions) > 1)


async def moves_during(name, tables, work, repeats):
    """Prints the moves made during `work` against the usual. Returns whether their p95 meets the target."""
    usual, during, seconds = [], [], []
    for _ in range(repeats):
        usual += [await paced(next(tables).move()) for _ in range(USUAL_MOVES // repeats)]
        began, task = time.perf_counter(), asyncio.create_task(work())
        while not task.done():
            during.append(await paced(next(tables).move()))
        await task
        seconds.append(time.perf_counter() - began)
    usual, p95 = median(usual), quantiles(during, n=20, method="inclusive")[-1]
    print(
        f"{name} ({median(seconds):.2f} s): {len(during)} moves against the usual {usual:.1f} ms "
        f"(target: {MAX_SLOWDOWN} ×): median {median(during) / usual:.1f} ×, p95 {p95 / usual:.1f} ×, "
        f"the slowest {max(during) / usual:.1f} × ({max(during):.0f} ms)",
        flush=True,
    )
    return p95 <= MAX_SLOWDOWN * usual


async def start_match(client, address):
    """The form, its answer, and the new match's page."""
    (await client.get(address)).raise_for_status()
    assert (await client.post(address, data={"colour": "all", "level": "1"})).history


async def play_on(name, server, stack):
    logs = {game: log_of(game, at) for game, at in PLAY_ON_AT.items()}
    site, tables, met = store_matches(server, list(logs.items())), await playing_tables(stack, server), []
    client = await stack.enter_async_context(web_client(server, site["session"]))
    for (game, events), match in zip(logs.items(), site["matches"], strict=True):
        sources = {"match": f"/matches/{match}/", "record": await open_record(client, game, events)}
        for kind, path in sources.items():
            start = partial(start_match, client, f"{path}play-on/?at={len(events)}")
            title = f"Play on from step {len(events)} of a {kind}, {game}, {name}"
            met.append(await moves_during(title, tables, start, PLAY_ONS))
    return all(met)


async def download(name, server, stack):
    session, tables = set_up(server, f"['career']({CAREER})")["session"], await playing_tables(stack, server)
    browser = stack.enter_context(closing(Browser(server.port, session)))

    async def fetch():
        assert (await browser.get("/settings/data/download/"))[0] == 200

    return await moves_during(f"Download of {CAREER} matches, {name}", tables, fetch, DOWNLOADS)


async def step_times(readers):
    """The median ms of a step near the end of each log. They take turns, each as (browser, path, length)."""
    times = [[] for _ in readers]
    for back in range(STEPS):
        for (browser, path, length), taken in zip(readers, times, strict=True):
            began = time.perf_counter()
            assert (await browser.get(f"{path}?at={length - 120 - 4 * back}", HTMX))[0] == 200
            taken.append(1000 * (time.perf_counter() - began))
    return map(median, times)


async def steps(name, server, stack):
    logs = [(game, log_of(game, LONG[game])[: size[game]]) for game in RULES for size in (SHORT, LONG)]
    site, readers, met = store_matches(server, logs), defaultdict(list), []
    owner = stack.enter_context(closing(Browser(server.port, site["session"])))
    # A session for each record, since all that it holds is read at every step.
    sessions = server.stage(people=len(logs))["sessions"]
    for (game, events), match, session in zip(logs, site["matches"], sessions, strict=True):
        async with web_client(server, session) as client:
            path = await open_record(client, game, events)
        visitor = stack.enter_context(closing(Browser(server.port, session)))
        readers[game, "record"].append((visitor, path, len(events)))
        readers[game, "match"].append((owner, f"/matches/{match}/replay/", len(events)))
    for (game, kind), pair in readers.items():
        short, long = await step_times(pair)
        print(
            f"A step through a {kind} of {LONG[game]} events, {game}, {name}: {long / short:.2f} × one of "
            f"{SHORT[game]} (target: {MAX_STEP_RATIO} ×); {long:.1f} ms against {short:.1f} ms",
            flush=True,
        )
        met.append(long <= MAX_STEP_RATIO * short)
    return all(met)


PARTS = {"play-on": play_on, "download": download, "steps": steps}


async def run(part):
    """Whether today's code meets the target."""
    with both_servers() as servers:
        for name, server in zip(NAMES, servers, strict=True):
            async with asyncio.timeout(600), AsyncExitStack() as stack:
                is_met = await part(name, server, stack)
    return is_met


if __name__ == "__main__":
    met = [asyncio.run(run(PARTS[name])) for name in sys.argv[1:] or PARTS]
    sys.exit(not all(met))
