"""A live tournament, and following, in real pages."""

import re

from playwright.sync_api import expect

from games.following import follows
from games.models import Match
from games.tournaments.models import Tournament
from tests.support.accessibility import assert_accessible
from tests.support.screens import assert_fits

MATCH = re.compile(r"/matches/\d+/")


def test_a_live_evening_from_the_form_to_the_podium(visit, alice, bob, carol):
    room = visit("/tournaments/new/", carol, viewport={"width": 1366, "height": 768})
    room.get_by_label("Name of the tournament").fill("Tuesday club")
    room.get_by_label("Round robin").check()
    expect(room.get_by_label("Rounds")).to_be_hidden()
    assert_accessible(room)
    room.get_by_role("button", name="Create the tournament").dblclick()
    expect(room.get_by_alt_text("A QR code")).to_be_in_viewport(ratio=1)
    link = Tournament.objects.get().link

    phones = [visit(link, user, phone=True, locale=locale) for user, locale in ((alice, "en"), (bob, "fr"))]
    for phone in phones:
        phone.locator("#enter").tap()
        expect(phone.locator("#withdraw")).to_be_visible()
        phone.wait_for_selector("#live[data-state=open]", state="attached")
    expect(room.locator("#crosstable")).to_contain_text("bob")
    room.locator("#start").click()
    for phone in phones:
        phone.wait_for_url(MATCH)
    expect(room.locator("#boards .mini-board")).to_be_visible()

    phones[1].locator("#leaving summary").tap()
    phones[1].locator("#resign").dispatch_event("click")
    expect(room.locator(".podium")).to_contain_text("alice")
    assert_accessible(room)
    expect(phones[1].locator("#to-tournament")).to_be_visible()
    phones[1].evaluate("scrollTo(0, 0)")
    assert_fits(phones[1])
    phones[0].locator("#to-tournament").tap()
    expect(phones[0].locator(".podium")).to_be_visible()
    assert_accessible(phones[0])


def test_a_name_completes_and_someone_online_is_challenged_in_one_tap(visit, alice, bob):
    visit("/", bob).wait_for_selector("#live[data-state=open]", state="attached")
    page = visit("/following/", alice, phone=True)
    page.get_by_label("A player’s name").press_sequentially("bo")
    expect(page.locator("#names option")).to_have_attribute("value", "bob")
    page.get_by_label("A player’s name").fill("bob")
    page.get_by_role("button", name="Follow").tap()
    expect(page.locator(".list")).to_contain_text("Online")
    assert_accessible(page)
    page.get_by_role("button", name="DiTiC").tap()
    page.wait_for_url(MATCH)
    assert (Match.objects.get().clock, follows.is_following(alice, bob)) == ("5+10", True)
