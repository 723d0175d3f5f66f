"""What a late match weighs: a first visit in a real browser, and every update of the heaviest matches.

Run with `python -m tests.benchmarks.weight`. It needs Chromium, and exits 1 if a limit is passed.
"""

import os
import statistics
import sys
import time

os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", DJANGO_ALLOW_ASYNC_UNSAFE="1")

import django

django.setup()

from django.conf import settings  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.test import Client  # noqa: E402
from django.utils import translation  # noqa: E402

from games.fragments.match import MatchBoards  # noqa: E402
from games.rules.interface import CHANCE  # noqa: E402
from tests.benchmarks.first_visit import chromium, traffic  # noqa: E402
from tests.support.boards import holding_a_drawn_tile, match_at, positions  # noqa: E402
from tests.support.matches import fresh, to_act  # noqa: E402
from tests.support.people import make_user  # noqa: E402
from tests.support.server import Server  # noqa: E402

VISIT_LIMIT, UPDATE_LIMIT = 120_000, 30_000
LATE = {
    "otrixx-4p-line-1": lambda state: state.roll == ("joker", "joker"),
    "ditic-4p-hopeless-2": lambda state: len(state.track) == 82 and holding_a_drawn_tile(state),
}


def session_to_act(match):
    client = Client()
    client.force_login(to_act(match))
    cookie = client.cookies[settings.SESSION_COOKIE_NAME]
    return {"name": cookie.key, "value": cookie.value}


def updates(name, users):
    """Sizes and CPU times of the acting seat's board, in each language, throughout a playthrough."""
    match, sizes, seconds = match_at(name, users), [], []
    match.status = "active"
    for seq, (_, _, state) in enumerate(positions(name), 1):
        if state.to_act not in (None, CHANCE):
            match.state, match.seq, match.revision, match.to_act = state, seq, seq, state.to_act
            boards = MatchBoards(match)
            for language, _ in settings.LANGUAGES:
                with translation.override(language):
                    start = time.process_time()
                    board = boards.render(state.to_act)
                    seconds.append(time.process_time() - start)
                    sizes.append(len(board.encode()))
    return sizes, seconds


def main():
    call_command("migrate", verbosity=0)
    users = [make_user(f"a-player-with-long-name-{letter}") for letter in "wxyz"]
    good = True
    for name in LATE:
        sizes, seconds = updates(name, users)
        good &= max(sizes) <= UPDATE_LIMIT
        print(
            f"{name}: {len(sizes)} updates, median {statistics.median(sizes) / 1000:.1f} KB, largest "
            f"{max(sizes) / 1000:.1f} KB (limit 30); median {statistics.median(seconds) * 1000:.2f} ms of CPU"
        )
    matches = {name: fresh(match_at(name, users, wanted)) for name, wanted in LATE.items()}
    with Server(settings.DATA_DIR) as server, chromium() as browser:
        for name, match in matches.items():
            _, total = traffic(browser, server, match.get_absolute_url(), session_to_act(match))
            good &= total <= VISIT_LIMIT
            print(f"{name}: first visit {total / 1000:.1f} KB (limit 120)")
    return good


if __name__ == "__main__":
    sys.exit(not main())
