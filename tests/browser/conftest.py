"""Chromium against a real server that shares the tests' database, so services can set a scene."""

import functools
import json
import os
import shutil
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from http.client import HTTPConnection

import pytest
from django.conf import settings
from django.db import connection
from playwright.sync_api import expect, sync_playwright

from games.live import push
from games.models import SiteClock
from tests.support.chromium import QUIET
from tests.support.server import FIXED_DICE, Server

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
FIXED_WORDS = "crypto.getRandomValues = (numbers) => numbers.fill(7)"
NO_PLAYBACK = "if (location.host) localStorage['tessera-playback-speed'] = 0"
# A test presses sooner than a person can read, which slips.js would refuse. This dates each press later.
UNHURRIED = "Object.defineProperty(UIEvent.prototype, 'timeStamp', { get: () => performance.now() + 60000 })"

expect.set_options(timeout=20_000)


FULL_BROWSERS = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="session")
def launch():
    """Gives the first of these programs that is installed, and starts it only once."""

    @functools.cache
    def start(path):
        return playwright.chromium.launch(executable_path=path, args=QUIET)

    if not any(map(shutil.which, FULL_BROWSERS)):
        hint = "Browser tests need Chromium on PATH. On Debian: sudo apt-get install chromium"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(hint)
    # Playwright keeps an event loop running in this thread, which Django takes for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield lambda *names: start(next(filter(None, map(shutil.which, names))))


@pytest.fixture
def browser(launch, service_workers):
    """The headless shell opens a page in half the time, but cannot install an app or show a notification."""
    return (
        launch(*FULL_BROWSERS)
        if service_workers == "allow"
        else launch("chromium-headless-shell", *FULL_BROWSERS)
    )


def server_on_the_tests_database():
    return Server(
        settings.DATA_DIR,
        **FIXED_DICE,
        **{name: os.environ[name] for name in ("DATABASE_URL", "REDIS_URL")},
        TEST_DATABASE_NAME=str(connection.settings_dict["NAME"]),
    )


def announce_to(server, message, match):
    with suppress(ConnectionError), closing(HTTPConnection("127.0.0.1", server.port)) as http:
        http.request("POST", "/announce/", json.dumps(message))
        assert http.getresponse().status == 200


@pytest.fixture(scope="session")
def _server(launch, django_db_setup, django_db_blocker):
    with server_on_the_tests_database() as server:
        with django_db_blocker.unblock():
            server.storage = SiteClock.objects.values("generation", "storage_id").get()
        yield server


@pytest.fixture
def server(_server, transactional_db, monkeypatch):
    """The running site. It is told of the changes that the test makes in its own process."""
    # The last test emptied the database, which a restart would take for a restore.
    SiteClock.objects.update_or_create(pk=1, defaults=_server.storage)
    monkeypatch.setattr(push.hub, "announce", functools.partial(announce_to, _server))
    (settings.DATA_DIR / "computer-off").touch()  # Or it would race a test that plays the computer's turns.
    return _server


@pytest.fixture
def computer(server):
    """The server plays the computer's turns."""
    (settings.DATA_DIR / "computer-off").unlink()


@pytest.fixture
def service_workers():
    """Blocked by default, since `page.route` misses the requests of a page that has one."""
    return "block"


@pytest.fixture
def visit(server, browser, client_for, service_workers):
    """Opens `path` in a new browser, signed in as `user`. Script errors and CSP violations fail the test.

    Playback is off unless asked for, since it takes the first tap. With `stopped_clock`, no time
    passes between two presses but what the test gives to `page.clock.run_for`.
    """
    contexts, errors = [], []

    def open_page(path="/", user=None, *, phone=False, playback=False, stopped_clock=False, **options):
        options = {**(PHONE if phone else {}), "service_workers": service_workers, **options}
        context = browser.new_context(base_url=server.url, **options)
        context.set_default_timeout(20_000)
        contexts.append(context)
        context.add_init_script(FIXED_WORDS)
        if not playback:
            context.add_init_script(NO_PLAYBACK)
        if stopped_clock:
            context.clock.pause_at(datetime.now(UTC) + timedelta(minutes=1))
        else:
            context.add_init_script(UNHURRIED)
        if user:
            session = client_for(user).cookies[settings.SESSION_COOKIE_NAME]
            context.add_cookies([{"name": session.key, "value": session.value, "url": server.url}])
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
