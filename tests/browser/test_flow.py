"""Between turns: who is at the table, going on to the next match, and the private note."""

from playwright.sync_api import expect

from accounts.models import User
from games.notes import notes
from tests.support.accessibility import assert_accessible
from tests.support.boards import HIDE, finish_turn, open_match
from tests.support.mail import turn_of
from tests.support.server import wait_for


def test_an_opponent_is_seen_to_come_and_go(visit, alice, bob):
    match = turn_of(bob, alice)
    page = open_match(visit, match, alice, phone=True)
    here = page.get_by_text("bob is at the table now.")
    theirs = open_match(visit, match, bob)
    expect(here).to_be_visible()
    expect(theirs.get_by_role("img", name="At the table now")).to_be_visible()
    assert_accessible(page)
    theirs.evaluate(HIDE, True)
    expect(here).to_have_count(0)
    theirs.evaluate(HIDE, False)
    expect(here).to_be_visible()
    theirs.goto("/terms/")
    expect(here).to_have_count(0)


def test_the_next_match_opens_by_itself_until_none_waits(visit, alice, bob):
    User.objects.filter(pk=alice.pk).update(auto_next_match=True)
    first, second = turn_of(alice, bob), turn_of(alice, bob)
    page = open_match(visit, first, alice)
    page.evaluate(f"localStorage['tessera-push-offered-{alice.pk}'] = 'yes'")
    finish_turn(page, first)
    page.wait_for_url(f"**{second.get_absolute_url()}")
    finish_turn(page, second)
    page.wait_for_timeout(2000)
    assert page.url.endswith(second.get_absolute_url())


def test_a_note_saves_itself_and_a_second_tab_loses_nothing(visit, alice, bob):
    match = turn_of(alice, bob)
    first, second = (open_match(visit, match, alice, phone=True) for _ in range(2))
    for page, text in (first, "take e5"), (second, "block c3"):
        page.locator("summary", has_text="Your private note").tap()
        page.get_by_role("textbox", name="Your private note").fill(text)
        expect(page.locator("#note-outcome")).to_contain_text("Saved." if page is first else "take e5")
    assert_accessible(second)
    second.get_by_role("button", name="Replace it with this note").tap()
    expect(second.locator("#note-outcome")).to_have_text("Saved.")

    second.get_by_role("textbox", name="Your private note").fill("typed just before leaving")
    second.goto("/terms/")
    wait_for(lambda: notes.text_of(match, alice) == "typed just before leaving")
