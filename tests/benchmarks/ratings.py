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
from django.utils import timezone

from accounts.models import User
from games.models import Match, Status
from games.moderation import matches
from games.ratings import rebuild, verification
from games.services.statistics import analyse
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


def void(rows):
    for match in rows:
        results.amend(match, status=Status.VOIDED)
    rebuild.repair_stale()


def preview(row, slug, **fields):
    """Its transaction holds SQLite's write lock for nearly all of the request."""
    client = Client()
    client.force_login(User.objects.filter(is_superuser=True).first() or moderation.make_superuser())
    client.get(url := moderation.page_of(row, slug))
    began = time.monotonic()
    shown = moderation.preview(client, url, **fields).context["preview"]
    later = shown.ratings.later_results or "few"
    print(f"Preview {slug}, {len(shown.matches)} matches, {later} later: {time.monotonic() - began:.2f} s")


def preview_voids(first, last_order):
    preview(first, "void")
    preview(Match.objects.get(finish_order=max(last_order - rebuild.MAX_RESULTS_IN_REQUEST + 1, 1)), "void")
    cheat, victim = User.objects.filter(pk__in=[4, 5])
    for _ in range(matches.MAX_VOIDED_AT_ONCE):
        results.result(cheat, victim, game=GAME)
    preview(cheat, "void-matches", first=timezone.localdate(), last=timezone.localdate())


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
        analyse()
        rebuilds.append(timed("Rebuild with nothing to mend", lambda: rebuild.rebuild(GAME)))
        timed("Void a match with 100 after it", lambda: void([late]))
        preview_voids(first, options.matches)
        while_playing("No rebuild", lambda: time.sleep(3))
        rebuilds.append(while_playing("Void the first match", lambda: void([first])))
        problems = []
        timed("Check", lambda: problems.extend(verification.problems(GAME)))
    print(*problems or ["The ratings follow from the results."], sep="\n")
    return bool(problems) or max(rebuilds) > SECONDS_A_MATCH * options.matches


if __name__ == "__main__":
    sys.exit(main())
