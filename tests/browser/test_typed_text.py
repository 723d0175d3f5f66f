"""What was typed outlives a reload and a lost connection, and is shown to nobody else."""

import re

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.notes import notes
from tests.support.boards import open_match
from tests.support.matches import start_match
from tests.support.people import PASSWORD
from tests.support.server import wait_for

REPORT = "/report/?player=carol"
STALL = "() => { navigator.sendBeacon = Requests.post = () => new Promise(() => {}) }"
STORED = "JSON.stringify([localStorage, sessionStorage])"


@pytest.fixture
def match(server, alice, bob):
    match = start_match("otrixx", [alice, bob])
    notes.save(match, alice, "old", timezone.now())
    return match


def note_on(page):
    return page.locator("#note textarea")


def log_in(page, name, path):
    page.context.clear_cookies(name=re.compile("sessionid"))
    page.goto(f"/accounts/login/?next={path}")
    page.get_by_label("Name or email").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url(f"**{path}")


def test_a_note_outlives_a_reload_that_overtakes_its_save(visit, match, alice):
    page = open_match(visit, match, alice)
    opened_at = page.locator("[name=opened_at]").input_value()
    page.evaluate(STALL)
    note_on(page).fill("new")
    page.route("**/note/", lambda route: route.abort())
    page.reload()
    expect(note_on(page)).to_have_value("new")

    notes.save(match, alice, "new", opened_at)  # The first page's beacon arrives.
    page.unroute_all()
    note_on(page).fill("newer")
    expect(page.locator("#note-outcome")).to_have_text("Saved.")
    assert notes.text_of(match, alice) == "newer"

    page.goto("/terms/")
    page.go_back()
    expect(note_on(page)).to_have_value("newer")


def test_a_note_typed_offline_is_saved_on_leaving_or_else_on_coming_back(visit, match, alice):
    page = open_match(visit, match, alice)
    page.context.set_offline(True)
    note_on(page).fill("offline")
    expect(page.locator("#note-outcome")).to_contain_text("Not saved yet")
    page.context.set_offline(False)
    page.goto("/terms/")
    wait_for(lambda: notes.text_of(match, alice) == "offline")

    page.goto(match.get_absolute_url())
    page.evaluate(STALL)
    note_on(page).fill("never sent")
    tab = page.context.new_page()
    page.close()
    notes.save(match, alice, "from another device", timezone.now())
    tab.goto(match.get_absolute_url())
    expect(note_on(tab)).to_have_value("never sent")
    tab.get_by_role("button", name="Keep that one").click()
    expect(tab.locator("#note-outcome")).to_have_text("Saved.")
    assert notes.text_of(match, alice) == note_on(tab).input_value() == "from another device"


def test_chat_and_a_report_are_kept_until_they_are_sent(visit, match, alice, carol):
    page = open_match(visit, match, alice)
    chat, report = page.get_by_label("Your message"), page.get_by_label("What happened?")
    chat.fill("Half a thought")
    page.goto(REPORT)
    page.get_by_label("Something else").check()
    report.fill("A long story")
    page.reload()
    expect(page.get_by_label("Something else")).to_be_checked()

    page.goto(match.get_absolute_url())
    expect(chat).to_have_value("Half a thought")
    chat.press("Enter")
    expect(chat).to_have_value("")
    page.goto(REPORT)
    page.get_by_label("Something else").check()
    page.get_by_role("button", name="Send the report").click()
    expect(page.get_by_text("A moderator will read your report")).to_be_visible()

    assert alice.reports_made.get().text == "A long story"
    assert not re.search("thought|long story", page.evaluate(STORED))


def test_the_next_player_sees_none_of_it_and_logging_out_erases_it(visit, match, alice, bob):
    page = open_match(visit, match, alice)
    page.evaluate(STALL)
    chat = page.get_by_label("Your message")
    chat.fill("alice's words")
    note_on(page).fill("alice's plan")

    log_in(page, "bob", match.get_absolute_url())
    assert (chat.input_value(), note_on(page).input_value()) == ("", "")
    assert "alice's" not in page.evaluate(STORED)

    chat.fill("bob's words")
    page.locator("summary", has_text="Your private note").click()
    note_on(page).fill("bob's plan")
    page.locator(".site-account summary").click()
    page.get_by_role("button", name="Log out").click()
    expect(page.get_by_role("link", name="Log in").first).to_be_visible()
    assert "bob's" not in page.evaluate(STORED)
