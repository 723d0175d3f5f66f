"""Forms and pages while the site cannot be reached."""

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import assert_accessible


def written_report(visit, user):
    page = visit("/report/?player=bob", user, phone=True)
    page.get_by_label("Something else").check()
    page.get_by_label("What happened?").fill("Two\nlines")
    return page, page.get_by_role("button", name="Send the report")


def test_without_a_service_worker_a_form_waits_and_is_sent_once(visit, alice, bob):
    page, send = written_report(visit, alice)
    page.clock.install()
    page.context.set_offline(True)
    send.tap()
    expect(page.get_by_text("not sent yet")).to_be_visible()
    page.clock.fast_forward("02:01")
    expect(page.get_by_text("This was not sent")).to_be_visible()

    send.dblclick()
    expect(page.get_by_text("not sent yet")).to_be_visible()
    assert_accessible(page)
    page.context.set_offline(False)
    page.clock.fast_forward(3000)

    expect(page.get_by_text("A moderator will read your report")).to_be_visible()
    assert alice.reports_made.get().text == "Two\nlines"


@pytest.mark.parametrize("service_workers", ["allow"])
def test_the_service_worker_stands_in_for_a_proxys_error(visit, alice, bob):
    page, send = written_report(visit, alice)
    page.wait_for_function("() => navigator.serviceWorker.controller")

    def set_proxy(state):
        page.context.add_cookies([{"name": "proxy", "value": state, "url": page.url}])

    set_proxy("loses_replies")
    send.tap(no_wait_after=True)
    expect(page.get_by_text("may not have been sent")).to_be_visible()
    set_proxy("works")
    with page.expect_request(lambda request: "unanswered=on" in (request.post_data or "")):
        send.tap()
    expect(page.get_by_text("A moderator will read your report")).to_be_visible()
    assert alice.reports_made.get().text == "Two\nlines"

    page.goto("/report/?player=bob")
    expect(page.get_by_label("What happened?")).to_have_value("")
    page.get_by_label("What happened?").fill("More")
    set_proxy("loses_replies")
    page.reload()
    expect(page.get_by_role("heading")).to_have_text("No connection")
    set_proxy("works")
    expect(page.get_by_label("What happened?")).to_have_value("More")
