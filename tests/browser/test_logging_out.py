"""When a session ends, the installed app's count and the player's alerts go."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from tests.support.mail import turn_of
from tests.support.server import wait_for

SHOW = "async () => (await navigator.serviceWorker.ready).showNotification('Your turn')"
COUNT_SHOWN = "async () => (await (await navigator.serviceWorker.ready).getNotifications()).length"


@pytest.fixture
def service_workers():
    return "allow"


@pytest.mark.parametrize("ended", ["by its button", "elsewhere, under a page that cannot reload"])
def test_the_count_and_the_alerts_go(visit, alice, bob, ended):
    turn_of(alice, bob)
    page = visit("/terms/", alice, permissions=["notifications"])
    page.add_init_script("navigator.setAppBadge = async (count) => (localStorage.badge = count)")
    page.goto("/accounts/password/change/")
    # The socket begins with the count, which must not arrive after the session has ended.
    page.wait_for_selector("#live[data-state=open]", state="attached")
    page.evaluate(SHOW)
    assert (page.evaluate("localStorage.badge"), page.evaluate(COUNT_SHOWN)) == ("1", 1)

    if ended == "by its button":
        page.locator(".site-account summary").click()
        page.get_by_role("button", name="Log out").click()
        expect(page.locator(".log-in")).to_be_visible()
    else:
        page.locator("[type=password]").first.fill("half typed")
        Session.objects.all().delete()
        page.evaluate("Live.poll()")

    page.wait_for_function("() => localStorage.badge === '0'")
    wait_for(lambda: page.evaluate(COUNT_SHOWN) == 0)
