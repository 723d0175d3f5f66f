"""How soon the computer answers, and how much it slows people's moves. See docs/developers/performance.md.

Run with `python -m tests.benchmarks.computer [PART...]`.
"""

import asyncio
import json
import re
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack, contextmanager
from random import Random
from statistics import median, quantiles

import httpx
import psutil

from tests.benchmarks.load import bench_server, seat_all
from tests.benchmarks.server import lasting, paced
from tests.support.script import Script
from tests.support.server import session_of
from tests.support.wire import CSRF, Browser, board_after

ANSWERS = 40
ROUNDS = 10
BACKLOG = 12
GUESTS = 40
GUEST_SECONDS = 30
THINKING_SECONDS = 1


def answers(script, game, level):
    """The ms from the reply to a script's last action until it sees its next turn."""
    match = script.await_turn(script.hand_over(script.open_match(game, level)))
    for _ in range(ANSWERS):
        match = script.hand_over(match if match["status"] == "active" else script.open_match(game, level))
        began = time.perf_counter()
        match = script.await_turn(match)
        yield 1000 * (time.perf_counter() - began)


@contextmanager
def other_core_busy():
    """What any work costs on this machine, even if it has nothing to do with the site."""
    spin = "import os, time\nos.nice(5)\nwhile time.process_time() < 60: pass"
    with subprocess.Popen([sys.executable, "-c", spin]) as process:
        try:
            yield
        finally:
            process.kill()


async def interference(server, script):
    """People's moves in alternate rounds: alone, beside a spinning process, and with `strong` at work."""
    quiet, control, busy = [], [], []
    backlog = [script.open_match("ditic", "8", "8", "8") for _ in range(BACKLOG)]
    async with AsyncExitStack() as stack:
        tables = await seat_all(stack, lasting(server, "ditic", 10), server)

        async def moves():
            return [await paced(table.move()) for table in tables * 2]

        for _ in range(ROUNDS):
            # In a thread, or the pages' sockets would miss the server's pings and be closed.
            backlog = [await asyncio.to_thread(script.await_turn, match) for match in backlog]
            quiet += await moves()
            with other_core_busy():
                control += await moves()
            backlog = [await asyncio.to_thread(script.hand_over, match) for match in backlog]
            timed = await moves()
            if not script.get(f"matches/{backlog[-1]['id']}").json()["legal"]:
                busy += timed
    return quiet, {"beside a spinning process": control, "while the computer thinks": busy}


async def guest(server, game, until):
    """The seconds from each of a guest's turns to their next, playing `strong` on the page."""
    form = {"game": game, "level": "8", "csrfmiddlewaretoken": CSRF}
    async with httpx.AsyncClient(cookies={"csrftoken": CSRF}, trust_env=False) as client:
        opened = await client.post(f"{server.url}/computer/", data=form, timeout=60)
    match_id = int(opened.headers["Location"].split("/")[-2])
    browser, waits, choose = Browser(server.port, session_of(opened)[1]), [], Random(match_id).choice
    async with browser.socket(f"/ws/matches/{match_id}/") as page:
        board, turn_ended = await board_after(page, -1), None
        while "data-over" not in board:
            seq = int(re.search(r'data-seq="(\d+)"', board)[1])
            if choices := re.search(r"data-choices='(.*?)'", board):
                if turn_ended:
                    waits.append(time.perf_counter() - turn_ended)
                if time.perf_counter() > until:
                    break
                await asyncio.sleep(THINKING_SECONDS)
                verb, firsts, seconds = choose(json.loads(choices[1])["offers"])
                action = f"{verb} {choose(firsts.split() or [''])} {choose(seconds.split() or [''])}".strip()
                sent = time.perf_counter()
                assert (await browser.act(match_id, seq, action))[0] == 200, action
                board = await board_after(page, seq)
                turn_ended = None if "data-choices" in board else sent
            else:
                board = await board_after(page, seq)
    browser.close()
    return waits


def guests(server, script):
    async def play(game):
        until = time.perf_counter() + GUEST_SECONDS
        return await asyncio.gather(*(guest(server, game, until) for _ in range(GUESTS)))

    slowest = 0
    for game in ("otrixx", "ditic"):
        waits = [wait for each in asyncio.run(play(game)) for wait in each]
        print(
            f"{GUESTS} guests, {game}: {median(waits):.2f} s, p95 {quantiles(waits, n=20)[-1]:.2f} s, "
            f"at worst {max(waits):.2f} s, over {len(waits)} turns"
        )
        slowest = max(slowest, *waits)
        server.kill()  # A new server has forgotten how many guests this address made.
        server.start()
    return slowest <= 2


def alone(server, script):
    for game in ("otrixx", "ditic"):
        for level in ("5", "8"):
            times = list(answers(script, game, level))
            p95 = quantiles(times, n=20)[-1]
            print(f"A turn of {level}, {game}: {median(times):.0f} ms, p95 {p95:.0f} ms")
    sizes = [each.memory_info().rss / 2**20 for each in psutil.Process(server.process.pid).children()]
    print(f"A thinking process: {max(sizes):.0f} MiB")
    return True


def flat_out(server, script):
    quiet, loads = asyncio.run(interference(server, script))
    for name, times in loads.items():
        detail = f"{median(times):.1f} ms against {median(quiet):.1f} ms, over {len(times)} moves"
        print(f"A person's move {name}: {median(times) / median(quiet):.2f} × ({detail})")
    return median(loads["while the computer thinks"]) <= 1.05 * median(quiet)


PARTS = {part.__name__: part for part in (alone, guests, flat_out)}


def main(names):
    limit, met = {"TESSERA_API_CALLS_PER_MINUTE": "1000000"}, []
    for name in names or PARTS:
        with (
            tempfile.TemporaryDirectory() as folder,
            bench_server(folder, **limit) as server,
            Script(server) as script,
        ):
            met.append(PARTS[name](server, script))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1:]))
