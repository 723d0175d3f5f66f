"""Pressing twice, going Back and using a second tab, on a slow network."""

import re

import pytest
from playwright.sync_api import expect

from accounts.models import User
from games.chat.models import Message
from games.models import Match, Terms
from games.services import lobby
from tests.support.boards import open_match
from tests.support.matches import start_match
from tests.support.people import PASSWORD

MATCH = re.compile(r"/matches/\d+/$")


def press_twice(page, path, name):
    """The first press reaches the server, and the browser never sees its reply."""

    def lose_reply(route):
        cookies = page.context.cookies()
        route.fetch(max_redirects=0)
        page.context.clear_cookies()
        page.context.add_cookies(cookies)
        route.fulfill(status=204)

    page.route(f"**{path}", lose_reply, times=1)
    with page.expect_response(f"**{path}"):
        page.get_by_role("button", name=name).click(no_wait_after=True)
    page.get_by_role("button", name=name).click()


@pytest.mark.parametrize("javascript", [True, False])
def test_a_visitor_presses_twice_goes_back_and_uses_a_second_tab(visit, javascript):
    page = visit("/", java_script_enabled=javascript)
    tab = page.context.new_page()
    tab.goto("/")

    press_twice(page, "/computer/", "Play Otrixx")
    expect(page).to_have_url(MATCH)
    assert Match.objects.count() == 1

    page.go_back()
    for each in page, tab:
        each.get_by_role("button", name="Play Otrixx").click()
        expect(each.locator("#match")).to_be_visible()
    assert User.objects.count() == 1


def test_a_chat_message_sent_again_after_a_lost_reply_is_said_once_but_words_can_be_repeated(
    visit, alice, bob
):
    page = open_match(visit, start_match("otrixx", [alice, bob]), alice)
    box = page.get_by_label("Your message")
    page.route("**/chat/", lambda route: route.fetch() and route.abort(), times=1)
    box.fill("Ha")
    box.press("Enter")
    expect(page.locator("#chat-error")).to_contain_text("was not sent")

    for count in 1, 2:
        box.fill("Ha")
        box.press("Enter")
        expect(box).to_have_value("")
        assert Message.objects.count() == count


def test_a_form_that_is_refreshed_between_two_presses_counts_once(visit, alice):
    table = lobby.open_table(alice, Terms("otrixx", 4, rated=False))
    page = open_match(visit, table, alice)
    page.get_by_text("Give a seat to the computer").click()
    button = page.locator("[name=level]").first
    page.route("**/bots/", lambda route: route.fetch(max_redirects=0) and route.fulfill(status=204), times=1)
    button.click(no_wait_after=True)
    expect(page.locator("#table")).to_have_attribute("data-revision", str(table.revision + 1))

    with page.expect_navigation():
        button.click()

    assert table.seats.count() == 2


def test_typed_chat_outlives_logging_out_in_another_tab(visit, alice, bob):
    page = open_match(visit, start_match("otrixx", [alice, bob]), alice)
    page.get_by_label("Your message").fill("Half a thou")
    page.context.clear_cookies(name=re.compile("sessionid"))
    page.evaluate("Live.poll()")

    page.get_by_role("link", name="Log in to play").click()
    page.get_by_label("Name or email").fill("alice")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")

    expect(page.get_by_label("Your message")).to_have_value("Half a thou")


def test_no_field_is_small_enough_for_an_iphone_to_zoom_in_on(visit, alice, bob):
    alice.is_superuser = alice.is_staff = True
    alice.save()
    match = start_match("otrixx", [alice, bob])
    page = visit("/", alice, phone=True)
    fields = page.locator("select, textarea, input:not([type=hidden], [type=radio], [type=checkbox])")
    for path in (
        *("/lobby/", "/matches/", "/leaderboard/", "/tables/new/", "/challenge/", "/records/", "/settings/"),
        *("/settings/tokens/", "/admin/games/match/", match.get_absolute_url()),
    ):
        page.goto(path)
        sizes = fields.evaluate_all(
            "(all) => all.map((field) => parseFloat(getComputedStyle(field).fontSize))"
        )
        assert min(sizes) >= 16, path


def test_sound_is_started_during_a_tap(visit, alice, bob):
    alice.sound = True
    alice.save()
    page = open_match(visit, start_match("otrixx", [alice, bob]), alice, phone=True)
    page.evaluate("() => { AudioContext.prototype.resume = () => (window.resumedBy = window.event?.type) }")
    page.get_by_role("heading", name="Otrixx").tap()
    assert page.evaluate("window.resumedBy") == "click"
