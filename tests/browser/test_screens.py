"""The whole board and the turn's controls are in view together, on every screen."""

import pytest
from playwright.sync_api import expect

from games.chat import writing
from games.models import Clock
from games.notifications.models import Notice
from games.services import leaving
from tests.support.boards import (
    can,
    holding_a_drawn_tile,
    match_after,
    match_at,
    move_by_post,
    open_match,
    spot,
)
from tests.support.matches import play_opening, play_until, start_match, to_act
from tests.support.people import make_user
from tests.support.screens import FAULTS, assert_fits


@pytest.fixture
def long_names(db):
    return [make_user(f"Wolfgang-Maximilian{letter}") for letter in "ABCD"]


def test_a_turn_of_four_players_fits_before_and_while_choosing(visit, long_names):
    """In French, whose texts are the longer."""

    def can_do_all(state):
        return state.roll == "double" and can("lift")(state) and can("step")(state)

    turns = [
        ("otrixx-4p-line-1", lambda state: state.roll == ("joker", "joker"), "place"),
        ("ditic-4p-six-1", lambda state: state.turns > 20 and holding_a_drawn_tile(state), "lay"),
        ("ditic-4p-six-1", can("free"), "free"),
        ("ditic-4p-six-1", can_do_all, "step"),
    ]
    for name, wanted, verb in turns:
        match = match_at(name, long_names, wanted, clock="5+10" if verb == "step" else "3d")
        page = visit(match.get_absolute_url(), to_act(match), phone=True, locale="fr")
        assert_fits(page)
        words = next(action for action in match.state.legal() if action.startswith(verb)).split()[1:]
        for prefix, word in zip(match.catalog_game.board.VERBS[verb], words, strict=True):
            if not prefix.startswith("#"):
                spot(page, prefix + word).tap()
        expect(page.locator(f"#play-{verb}")).to_be_visible()
        assert_fits(page)
        page.close()


@pytest.mark.parametrize(("name", "locale"), [("otrixx-4p-line-1", "en"), ("ditic-4p-six-1", "fr")])
def test_the_end_shows_places_ratings_and_every_next_step(visit, long_names, name, locale):
    match = match_at(name, long_names)
    match_at(name, long_names, lambda state: state.to_act == match.colours[0])
    page = visit(match.get_absolute_url(), long_names[0], phone=True, locale=locale)
    for step in ("#rematch-button", "#to-review", "#to-next"):
        expect(page.locator(step)).to_be_visible()
    expect(page.locator(".player .place")).to_have_count(4)
    expect(page.locator(".player .rating")).to_have_count(4)
    assert_fits(page)


def test_no_message_covers_a_control_and_no_name_or_note_is_cut(visit, alice, bob):
    match = play_opening(start_match("otrixx", [alice, bob, "3", "3"], clock="3d"))
    play_until(match, lambda match: match.waiting_for == alice and "joker" in match.state.roll)
    writing.say(match, bob, "Salut")
    match = leaving.resign(match.pk, bob)
    page = open_match(visit, match, alice, phone=True, locale="fr")
    expect(page.get_by_role("link", name="1 nouveau message")).to_be_visible()
    spot(page, next(action for action in match.state.legal() if "place" in action).split()[1]).tap()
    move_by_post(page)
    page.route("**/act/", lambda route: route.abort())
    page.locator("#play-place").tap()
    expect(page.locator("#refusal")).not_to_be_empty()
    assert_fits(page)
    page.evaluate("document.querySelector('.connection-lost').hidden = false")
    assert_fits(page)


def test_the_call_to_a_live_match_covers_nothing_in_another(visit, alice, bob):
    match = match_after("otrixx", [alice, bob], ["first W", "place e5 WP", "roll W", "place a1 WP"])
    live = start_match("otrixx", [alice, bob], clock=Clock.FAST)
    Notice.objects.create(user=bob, kind="live_started", match=live)
    page = open_match(visit, match, bob, phone=True, locale="fr")
    expect(page.locator("#to-live-match")).to_be_in_viewport(ratio=1)
    assert_fits(page)


def test_the_offer_of_alerts_is_in_view_and_covers_nothing(visit, alice, bob):
    match = match_after("otrixx", [alice, bob], ["first W", "place e5 WP", "roll W", "place a1 WP"])
    page = open_match(visit, match, bob, phone=True, locale="fr")
    page.evaluate("""() => {
      document.getElementById("push-offer").hidden = false;
      for (const part of document.querySelectorAll("[data-push~=off]")) part.hidden = false;
    }""")
    assert_fits(page)
    expect(page.locator("#push-on")).to_be_in_viewport(ratio=1)


def test_the_narrowest_phone_has_a_menu_and_no_sideways_scroll(visit, long_names):
    match = match_at("ditic-4p-six-1", long_names, can("free"))
    page = visit(match.get_absolute_url(), to_act(match), phone=True, locale="fr")
    page.set_viewport_size({"width": 320, "height": 700})
    assert page.evaluate(FAULTS) == []
    page.locator(".site-menu summary").tap()
    page.locator(".site-nav a").first.tap()
    page.wait_for_url("**/lobby/")
