"""Chromium against a real server that shares the tests' database, so services can set a scene."""

import os
import shutil

import pytest
from django.conf import settings
from django.db import connection
from playwright.sync_api import expect, sync_playwright

from games.live import push
from tests.support.server import ROOT, Server

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
NO_PLAYBACK = "if (location.host) localStorage['tessera-playback-speed'] = 0"

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not path:
        hint = "Browser tests need Chromium on PATH. On Debian: sudo apt-get install chromium"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(hint)
    # Playwright keeps an event loop running in this thread, which Django takes for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        patch.setattr(push.hub, "announce", lambda *news: None)  # They could not reach the server's process.
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


def server_on_the_tests_database():
    return Server(
        settings.DATA_DIR,
        DJANGO_SETTINGS_MODULE="tests.browser.server_settings",
        **{name: os.environ[name] for name in ("DATABASE_URL", "REDIS_URL")},
        PYTHONPATH=str(ROOT),
        TEST_DATABASE_NAME=str(connection.settings_dict["NAME"]),
    )


@pytest.fixture(scope="session")
def _server(django_db_setup, browser):
    with server_on_the_tests_database() as server:
        yield server


@pytest.fixture
def server(_server, transactional_db):
    """The running site. Changes made from the test's own process reach pages by the sweep, within seconds."""
    return _server


@pytest.fixture
def service_workers():
    """Blocked by default, since `page.route` misses the requests of a page that has one."""
    return "block"


@pytest.fixture
def visit(server, browser, client_for, service_workers):
    """Opens `path` in a new browser, signed in as `user`. Script errors and CSP violations fail the test.

    Playback is off unless asked for, since it takes the first tap.
    """
    contexts, errors = [], []

    def open_page(path="/", user=None, *, phone=False, playback=False, **options):
        options = {**(PHONE if phone else {}), "service_workers": service_workers, **options}
        context = browser.new_context(base_url=server.url, **options)
        context.set_default_timeout(20_000)
        contexts.append(context)
        if not playback:
            context.add_init_script(NO_PLAYBACK)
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
