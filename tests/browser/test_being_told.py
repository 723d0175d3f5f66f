"""What happens elsewhere reaches a page that is already open."""

from playwright.sync_api import expect

from games.models import Clock, Terms
from games.moderation import matches
from games.personal_data import account_deletion
from games.services import lobby
from tests.support.accessibility import assert_accessible
from tests.support.matches import play_until, start_match, to_act, won_match
from tests.support.moderation import REASON, make_moderator


def test_an_open_match_follows_a_declared_result_and_a_deleted_account(visit, alice, bob):
    match = won_match("otrixx", alice, bob)
    page = visit(match.get_absolute_url(), alice)
    expect(page.locator("#log .ended")).to_have_text("alice wins! bob resigned.")
    expect(page.get_by_role("link", name="Next match")).to_be_hidden()

    matches.declare(make_moderator(), match.pk, REASON, dict(zip(match.colours, [2, 1], strict=True)))
    expect(page.locator("#log .ended")).to_have_text("bob wins! A moderator declared the result.")

    play_until(start_match("ditic", [alice, "1"]), lambda other: to_act(other) == alice)
    account_deletion.delete_account(bob)
    expect(page.locator("html")).not_to_contain_text("bob")
    expect(page.get_by_role("link", name="Next match")).to_be_visible()


def test_a_live_challenge_that_is_accepted_calls_its_sender_from_another_page(visit, alice, bob):
    table = lobby.challenge(alice, Terms("otrixx", clock=Clock.FAST), ["bob"])
    page = visit("/terms/", alice, phone=True)
    expect(page.locator("#live")).to_have_attribute("data-state", "open")
    visit(table.get_absolute_url(), bob).get_by_role("button", name="Accept").click()

    call = page.get_by_role("alert").get_by_role("link", name="Go to your live match")
    expect(call).to_be_in_viewport()
    assert_accessible(page)
    call.tap()
    expect(page.locator("#match")).to_be_visible()
    expect(call).to_have_count(0)


def test_a_hint_whose_request_is_lost_says_so(visit, alice):
    match = play_until(start_match("otrixx", [alice, "1"]), lambda match: to_act(match) == alice)
    page = visit(match.get_absolute_url(), alice, phone=True)
    page.route("**/hint/", lambda route: route.abort())
    page.get_by_role("button", name="Hint").tap()
    expect(page.locator("#request-failed")).to_be_in_viewport()
    expect(page.locator("#hint.asking")).to_have_count(0)
