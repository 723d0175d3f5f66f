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
from tests.browser.conftest import NO_PLAYBACK, QUIET, UNHURRIED  # noqa: E402
from tests.support.boards import move_to, spot  # noqa: E402
from tests.support.matches import fresh, start_match  # noqa: E402
from tests.support.people import make_user  # noqa: E402
from tests.support.server import Server  # noqa: E402

LIMIT = 4
PLAYERS = [2, 3, 4]

# Where a point of the board is on the screen, or else the nearest point of the board that is.
ON_SCREEN = """([x, y]) => {
  const at = new DOMPoint(x, y).matrixTransform(Board.svg.getScreenCTM());
  const { left, right, top, bottom } = Board.svg.getBoundingClientRect();
  const between = (value, low, high) => Math.min(Math.max(value, low + 2), high - 2);
  return { x: between(at.x, left, right), y: between(at.y, top, bottom) };
}"""


def drag_from_the_bag(page, match):
    """The tile is not known yet, so it goes to the place that the computer would choose for another."""
    rng, drawing = Random(match.seq), match.state.apply("draw")
    holding = drawing.apply(rng.choice(drawing.legal()))
    [place] = spots_of(ditic, bots.choose(match.catalog_game, "medium", holding, rng))
    move_to(page, page.locator(".dice"))
    page.mouse.down()
    page.mouse.move(**page.evaluate(ON_SCREEN, ditic.AIDS.centre(place)), steps=2)
    page.mouse.up()
    if page.locator(f"#match[data-seq='{match.seq}']:not([aria-busy])").count():  # Too short a drag.
        return enter(page, "draw", dragging=False)
    return 1


def enter(page, action, dragging):
    """Plays an action, and returns the taps and drags that it took."""
    verb, *words = action.split()
    spots = [spot(page, at) for at in spots_of(ditic, action)]
    taps = 0
    if dragging and len(spots) == 2:
        spots[0].drag_to(spots[1])
        taps += 1
    options = page.locator(f'[id="option-t-{words[-1]}"]') if verb in ("lay", "turn") else None
    for control in [*spots, options]:
        if control and control.count() and control.get_attribute("aria-pressed") != "true":
            control.click()
            taps += 1
    page.locator(f"#play-{verb}").click()
    return taps + 1


def open_page(browser, server, match, user):
    client = Client()
    client.force_login(user)
    session = client.cookies[settings.SESSION_COOKIE_NAME]
    page = browser.new_page(viewport={"width": 390, "height": 844}, reduced_motion="reduce")
    page.context.add_cookies([{"name": session.key, "value": session.value, "url": server.url}])
    page.add_init_script(NO_PLAYBACK)
    page.add_init_script(UNHURRIED)
    page.goto(server.url + match.get_absolute_url())
    return page


def taps_by_turn(browser, server, match, dragging):
    pages = {seat.colour: open_page(browser, server, match, seat.user) for seat in match.seating}
    taps, rng = Counter(), Random(match.seed)
    while not match.is_over:
        page, action = pages[match.to_act], bots.choose(match.catalog_game, "medium", match.state, rng)
        page.locator(f"#match[data-seq='{match.seq}']").wait_for(state="attached")
        from_bag = dragging and action == "draw"
        taps[match.state.turns] += (
            drag_from_the_bag(page, match) if from_bag else enter(page, action, dragging)
        )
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
