"""`make test-browsers`: both games, played to their end in real Firefox and WebKit.

Set SCREENSHOTS to a folder to keep a picture of each match's middle and end.
"""

import os
import shutil
from contextlib import ExitStack

import pytest
from django.conf import settings
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.support.wait import WebDriverWait

from games import catalog
from games.live import push
from games.models import Match, Status, Terms
from games.services import lobby
from tests.browser.conftest import UNHURRIED, server_on_the_tests_database
from tests.support.screens import FAULTS
from tests.support.scripts import SCRIPTS

WATCH = """localStorage["tessera-playback-speed"] = 0.45;
  window.errors = []; window.captions = new Set();
  for (const name of ["error", "unhandledrejection", "securitypolicyviolation"])
    addEventListener(name, (event) => errors.push(event.message ?? `${name} ${event.reason}`));
  new MutationObserver(() => captions.add(document.querySelector(".caption p")?.textContent ?? ""))
    .observe(document.body, { subtree: true, childList: true, characterData: true });"""

# A board that has grown glides to its new size, and its spots with it.
STILL = """const done = arguments[0];
  const glides = () => document.querySelector(".board").getAnimations();
  requestAnimationFrame(() => Promise.allSettled(glides().map((one) => one.finished)).then(() => done()));"""


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.fail(f"{names[0]} is not on PATH.")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox", "firefox-esr")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    return webdriver.WebKitGTK(
        webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(program("WebKitWebDriver"))
    )


@pytest.fixture
def server(transactional_db, monkeypatch):
    monkeypatch.setattr(push.hub, "announce", lambda *news: None)
    with server_on_the_tests_database() as server:
        yield server


def until(browser, condition, what):
    """A board can be replaced at any moment, so a condition that meets a stale element is tried again."""
    waiting = WebDriverWait(browser, 60, 0.05, ignored_exceptions=[StaleElementReferenceException])
    return waiting.until(lambda _: condition(), what)


def find(browser, selector):
    return until(browser, lambda: browser.find_elements("css selector", selector), selector)[0]


def click(browser, element_id):
    """Found and pressed in one step, as the tray's buttons are replaced when the choice changes."""
    press = "const button = document.getElementById(arguments[0]); button?.click(); return !!button"
    return browser.execute_script(press, element_id)


def point_at(browser, names):
    """With the mouse: a piece is dragged to its target, and a single spot is clicked."""
    spots = [find(browser, f'[id="at-{name}"]') for name in names]
    browser.execute_async_script(STILL)
    mouse = webdriver.ActionChains(browser, duration=50)
    if len(spots) == 2:
        mouse.click_and_hold(spots[0]).move_by_offset(12, 12).release(spots[1])
    elif spots:
        mouse.click(spots[0])
    mouse.perform()
    return True


def play(browser, game, action):
    verb, *words = action.split()
    seq = browser.execute_script("return document.getElementById('match').dataset.seq")
    names = [prefix + word for prefix, word in zip(catalog.GAMES[game].board.VERBS[verb], words, strict=True)]
    until(browser, lambda: point_at(browser, [name for name in names if not name.startswith("#")]), action)
    find(browser, f"#play-{verb}")
    if names and names[-1].startswith("#"):
        click(browser, f"option-{names[-1][1:]}")
    until(browser, lambda: click(browser, f"play-{verb}"), action)
    find(browser, f"#match:not([data-seq='{seq}'])")


def assert_fits(browser):
    """Waits for it, since a board may still be gliding into place."""
    until(browser, lambda: browser.execute_script(f"return ({FAULTS})()") == [], "all to be in view")


def screenshot(browser, name):
    if folder := os.environ.get("SCREENSHOTS"):
        browser.save_screenshot(f"{folder}/{name}.png")


@pytest.mark.parametrize("start", [firefox, webkit])
def test_both_games_are_played_to_their_end(server, client_for, alice, bob, start):
    with ExitStack() as stack:
        browsers = [stack.enter_context(start()) for _ in range(2)]
        for browser, user, size in zip(browsers, (alice, bob), [(1270, 800), (500, 900)], strict=True):
            user.confirm = "on"
            user.save()
            session = client_for(user).cookies[settings.SESSION_COOKIE_NAME]
            browser.set_window_size(*size)
            browser.get(f"{server.url}/terms/")
            browser.add_cookie({"name": session.key, "value": session.value})
            browser.execute_script(WATCH)
        for game, (seed, script, ending) in SCRIPTS.items():
            colours = catalog.GAMES[game].rules().seats(2)
            match = lobby.open_table(alice, Terms(game, 2), colour=colours[0])
            Match.objects.filter(pk=match.pk).update(seed=f"{seed:064x}")
            match.seats.update(word="first")
            lobby.join(match.pk, bob, word="second")
            for browser in browsers:
                browser.get(server.url + match.get_absolute_url())
                browser.execute_script(WATCH + UNHURRIED)
            moves = script.split(";")
            for number, move in enumerate(moves):
                browser = browsers[colours.index(move[0])]
                find(browser, "#match[data-choices]:not(.playing)")
                assert_fits(browser)
                if len(moves) - number in (3, 4):
                    screenshot(browser, f"{start.__name__}-{game}-middle-{move[0]}")
                play(browser, game, move[2:])

            assert Match.objects.get(pk=match.pk).status == Status.FINISHED
            for browser, colour in zip(browsers, colours, strict=True):
                find(browser, "[data-over]:not(.playing)")
                assert ending in browser.execute_script(
                    "return document.querySelector('.headline').textContent"
                )
                find(browser, "#rematch-button")
                screenshot(browser, f"{start.__name__}-{game}-end-{colour}")
                assert_fits(browser)
                assert browser.execute_script("return errors") == []
                assert browser.execute_script("return captions.size") > 2
