"""How long rebuilding ratings takes, and how long it makes a finishing match wait.

Run with `python -m tests.benchmarks.ratings`. It exits 1 if a rebuild takes over 30 s per 100,000 matches.
"""

import argparse
import statistics
import sys
import threading
import time

from tests.benchmarks import history  # isort: split

from django.db import connection
from django.test import Client

from accounts.models import User
from games.models import Match, Status
from games.ratings import rebuild, verification
from tests.support import moderation, results

GAME = "otrixx"
SECONDS_A_MATCH = 30 / 100_000


def timed(label, work):
    began, cpu = time.monotonic(), time.thread_time()
    work()
    seconds = time.monotonic() - began
    print(f"{label}: {seconds:.2f} s ({time.thread_time() - cpu:.2f} s of CPU)", flush=True)
    return seconds


def while_playing(label, work):
    """Time `work` while another connection finishes five rated matches a second."""
    waits, stop = [], threading.Event()

    def play():
        users = list(User.objects.filter(pk__in=[2, 3]))
        while not stop.wait(0.2):
            began = time.monotonic()
            results.result(*users, game=GAME)
            waits.append(1000 * (time.monotonic() - began))
        connection.close()

    thread = threading.Thread(target=play)
    thread.start()
    try:
        seconds = timed(label, work)
    finally:
        stop.set()
        thread.join()
    if waits:
        median, worst = statistics.median(waits), max(waits)
        print(f"  {len(waits)} matches opened and rated: median {median:.0f} ms, worst {worst:.0f} ms")
    return seconds


def void(matches):
    for match in matches:
        results.amend(match, status=Status.VOIDED)
    rebuild.repair_stale()


def preview_void(match):
    """Asks for the preview's page as its poll does, until it has the ratings."""
    client, requests = Client(), []
    client.force_login(moderation.make_superuser())
    client.get(url := moderation.page_of(match, "void"))
    began = time.monotonic()
    while True:
        asked = time.monotonic()
        page = moderation.preview(client, url)
        requests.append(time.monotonic() - asked)
        if "<progress" not in page.text:
            break
        time.sleep(1)
    assert "through later matches" in page.text
    whole = time.monotonic() - began
    print(
        f"Preview voiding the first match: {whole:.1f} s. Its slowest request of {len(requests)} took "
        f"{1000 * max(requests):.0f} ms, or {max(requests) / whole:.1%} of that"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100_000)
    parser.add_argument("--players", type=int, default=20_000)
    options = parser.parse_args()
    with history.database():
        history.fill(options.players, options.matches, [GAME])
        print(f"{options.matches:,} matches of {options.players:,} players on {connection.vendor}")
        first, late = Match.objects.filter(finish_order__in=[1, options.matches - 100]).order_by("pk")
        rebuilds = [timed("Rebuild from an empty ledger", lambda: rebuild.rebuild(GAME))]
        history.analyse()
        rebuilds.append(timed("Rebuild with nothing to mend", lambda: rebuild.rebuild(GAME)))
        timed("Void a match with 100 after it", lambda: void([late]))
        preview_void(first)
        while_playing("No rebuild", lambda: time.sleep(3))
        rebuilds.append(while_playing("Void the first match", lambda: void([first])))
        problems = []
        timed("Check", lambda: problems.extend(verification.problems(GAME)))
    print(*problems or ["The ratings follow from the results."], sep="\n")
    return bool(problems) or max(rebuilds) > SECONDS_A_MATCH * options.matches


if __name__ == "__main__":
    sys.exit(main())
