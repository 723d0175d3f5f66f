"""How many taps a DiTiC turn takes on the real page, with confirmation on. A drag counts as one.

The medium computer chooses every action of whole matches, and each is entered exactly, down to the way
round of a tile. Turns without a choice are not counted.

Run with `python -m tests.benchmarks.taps`. It needs Chromium, and exits 1 if the limit is passed.
"""

import os
import shutil
import statistics
import sys
from collections import Counter
from random import Random

os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", DJANGO_ALLOW_ASYNC_UNSAFE="1")

import django

django.setup()

from django.conf import settings  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.test import Client  # noqa: E402
from playwright.sync_api import sync_playwright  # noqa: E402

from games import bots  # noqa: E402
from games.boards import ditic  # noqa: E402
from games.boards.interface import spots_of  # noqa: E402
from tests.browser.conftest import NO_PLAYBACK, QUIET  # noqa: E402
from tests.support.boards import move_to, spot  # noqa: E402
from tests.support.matches import fresh, start_match  # noqa: E402
from tests.support.people import make_user  # noqa: E402
from tests.support.server import Server  # noqa: E402

LIMIT = 4
PLAYERS = [2, 3, 4]


def enter(page, action, dragging):
    """Plays an action, and returns the taps and drags that it took."""
    verb, *words = action.split()
    spots = [spot(page, at) for at in spots_of(ditic, action)]
    taps = 0
    if dragging and verb == "draw":
        move_to(page, page.locator(".dice"))
        page.mouse.down()
        move_to(page, page.locator(".stage"))  # The tile is drawn now. The drag ends when it is laid.
        return 1
    if page.locator(".dragged").count():
        move_to(page, spots[0])
        page.mouse.up()
    elif dragging and len(spots) == 2:
        spots[0].drag_to(spots[1])
        taps += 1
    options = page.locator(f'[id="option-t-{words[-1]}"]') if verb in ("lay", "turn") else None
    for control in [*spots, options]:
        if control and control.count() and control.get_attribute("aria-pressed") != "true":
            control.click()
            taps += 1
    page.mouse.move(0, 0)
    page.locator(f"#play-{verb}").click()
    return taps + 1


def open_page(browser, server, match, user):
    client = Client()
    client.force_login(user)
    session = client.cookies[settings.SESSION_COOKIE_NAME]
    page = browser.new_page(viewport={"width": 390, "height": 844}, reduced_motion="reduce")
    page.context.add_cookies([{"name": session.key, "value": session.value, "url": server.url}])
    page.add_init_script(NO_PLAYBACK)
    page.goto(server.url + match.get_absolute_url())
    return page


def taps_by_turn(browser, server, match, dragging):
    pages = {seat.colour: open_page(browser, server, match, seat.user) for seat in match.seating}
    taps, rng = Counter(), Random(match.seed)
    while not match.is_over:
        page, action = pages[match.to_act], bots.choose(match.catalog_game, "medium", match.state, rng)
        page.locator(f"#match[data-seq='{match.seq}']").wait_for(state="attached")
        taps[match.state.turns] += enter(page, action, dragging)
        page.locator(f"#match:not([data-seq='{match.seq}'])").wait_for(state="attached")
        assert match.events.get(position=match.seq).text == action
        match = fresh(match)
    for page in pages.values():
        page.close()
    return list(taps.values())


def main():
    call_command("migrate", verbosity=0)
    matches = {
        dragging: [
            start_match(
                "ditic", [make_user(f"{dragging}-{seed}-{n}", confirm="on") for n in range(seats)], seed=seed
            )
            for seed, seats in enumerate(PLAYERS)
        ]
        for dragging in (True, False)
    }
    means = {}
    with Server(settings.DATA_DIR) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        for dragging, own in matches.items():
            turns = [taps for match in own for taps in taps_by_turn(browser, server, match, dragging)]
            means[dragging] = statistics.mean(turns)
            print(
                f"{f'Dragging tiles and dice (limit {LIMIT})' if dragging else 'Never dragging'}: "
                f"{means[dragging]:.2f} a turn, at most {max(turns)}, over {len(turns)} turns",
                flush=True,
            )
        browser.close()
    return means[True] <= LIMIT


if __name__ == "__main__":
    sys.exit(not main())
