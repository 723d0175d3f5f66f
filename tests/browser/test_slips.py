"""No slip of the finger, mouse or key plays a move, and quick play on purpose still does."""

import json

import pytest
from playwright.sync_api import expect

from games.services import leaving
from tests.support.boards import (
    can,
    centre,
    finger,
    held_moves,
    held_requests,
    let_through,
    match_after,
    match_at,
    open_match,
    spot,
)
from tests.support.matches import fresh, play_one, play_until, start_match, to_act

A_MOMENT = 1000
OPENING = ["first W", "place e5 WP"]


def open_and_look(visit, match, user, **options):
    page = open_match(visit, match, user, stopped_clock=True, reduced_motion="reduce", **options)
    page.clock.run_for(A_MOMENT)
    return page


def assert_nothing_sent(page, match):
    """`match` is as it was before the slip. The board is busy from the moment that anything is sent."""
    assert page.locator("#match[aria-busy]").count() == 0
    assert fresh(match).revision == match.revision


@pytest.fixture
def before_a_flip(alice, bob):
    """A match in which laying the tile in hand, anywhere, is followed by a roll of "flip"."""
    trial = start_match("ditic", [alice, bob])
    while True:
        seq, state = trial.seq, trial.state
        trial = play_one(trial)
        if state.hand and state.values(state.seat) and not state.roll and trial.state.roll == "flip":
            break
    return play_until(start_match("ditic", [alice, bob]), lambda match: match.seq == seq)


def test_a_second_tap_on_lay_it_does_not_end_the_turn_however_slow_the_reply(visit, before_a_flip):
    page = open_and_look(visit, before_a_flip, to_act(before_a_flip), phone=True)
    held = held_moves(page)
    page.locator(".spot.lit").first.tap()
    expect(page.locator(".tray p")).to_contain_text("This makes")
    point = centre(page.locator("#play-lay"))
    page.touchscreen.tap(**point)
    page.clock.run_for(A_MOMENT)
    let_through(page, held)
    expect(page.locator("#play-pass")).to_be_visible()
    match = fresh(before_a_flip)

    page.touchscreen.tap(**point)
    assert_nothing_sent(page, match)

    page.clock.run_for(A_MOMENT)
    page.touchscreen.tap(**point)
    let_through(page, held)
    expect(page.locator(".headline")).to_contain_text("Waiting for")


def test_a_second_enter_on_lay_it_does_not_spend_the_action_die_however_late(visit, before_a_flip):
    page = open_and_look(visit, before_a_flip, to_act(before_a_flip))
    page.locator(".spot.lit").first.press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#play-pass")).to_be_visible()
    match = fresh(before_a_flip)

    page.keyboard.press("Enter")
    assert_nothing_sent(page, match)

    page.clock.run_for(A_MOMENT)
    page.keyboard.press("Enter")
    assert_nothing_sent(page, match)
    expect(page.locator("#play-flip")).to_be_visible()


def test_a_held_key_presses_once(visit, alice):
    match = start_match("otrixx", [alice, "1"])
    match = play_until(match, lambda match: match.seq > 12 and match.waiting_for == alice)
    page = open_and_look(visit, match, alice)
    page.locator("#take-back").focus()
    page.keyboard.down("Enter")
    expect(page.locator("#match")).to_have_attribute("data-takebacks", "1")
    match = fresh(match)
    page.clock.run_for(A_MOMENT)
    page.keyboard.down("Enter")
    assert_nothing_sent(page, match)


def test_a_second_enter_on_hint_does_not_play_the_hint(visit, alice):
    match = play_until(start_match("otrixx", [alice, "1"]), lambda match: match.waiting_for == alice)
    page = open_and_look(visit, match, alice)
    trigger = json.dumps({"tessera:suggest": {"action": match.state.legal()[0], "seq": match.seq}})
    held = held_requests(page, "**/hint/")
    page.locator("#hint").press("Enter")
    page.clock.run_for(A_MOMENT)
    held[0].fulfill(body="Hint.", content_type="text/plain", headers={"HX-Trigger": trigger})
    expect(page.locator(".choices .gold")).to_be_focused()
    page.keyboard.press("Enter")
    assert_nothing_sent(page, match)


def test_a_button_that_comes_by_itself_waits_until_it_can_have_been_read(visit, alice, bob):
    match = match_after("otrixx", [alice, bob], [*OPENING, "roll W"])
    page = open_and_look(visit, match, bob, phone=True)
    match = leaving.offer_cancel(match.pk, alice)
    page.locator("#agree").tap()
    assert_nothing_sent(page, match)
    page.clock.run_for(A_MOMENT)
    page.locator("#agree").tap()
    expect(page.locator("#match[data-over]")).to_be_attached()


def test_a_tap_to_skip_that_just_misses_the_playback_draws_no_tile(visit, cast):
    match = match_at("ditic-2p-six-1", cast, can("draw"))
    page = open_match(visit, match, to_act(match), phone=True, playback=True, stopped_clock=True)
    page.wait_for_selector(".playing")
    while page.locator(".playing").count():
        page.clock.run_for(200)
    page.locator("#play-draw").tap()
    assert_nothing_sent(page, match)


def test_a_click_as_the_turn_arrives_only_chooses(visit, alice, bob):
    match = match_after("otrixx", [alice, bob], [*OPENING, "roll W"], seed="1" * 64)
    page = open_and_look(visit, match, alice)
    match = play_one(match, "place a1 WP")
    assert "place i9 PW" in match.state.legal()
    page.wait_for_selector(".turn.yours")
    spot(page, "i9").click()
    assert_nothing_sent(page, match)
    expect(page.locator("#play-place")).to_be_visible()


def test_the_bag_gives_a_tile_only_when_it_is_let_go_well_onto_the_board(visit, cast):
    match = match_at("ditic-2p-six-1", cast, can("draw"))
    page = open_match(visit, match, to_act(match), phone=True)
    touch, bag = finger(page), page.locator(".dice").bounding_box()
    start, board = {"x": bag["x"] + 20, "y": bag["y"] + 1}, centre(page.locator(".stage"))
    for path in [start | {"x": start["x"] + 14}, start], [start | {"y": start["y"] - 30}], [board, start]:
        touch("Start", start)
        for point in path:
            touch("Move", point)
        touch("End")
        assert_nothing_sent(page, match)


def test_a_click_that_slides_into_the_next_cell_waits_to_be_confirmed(visit, alice, bob):
    match = match_after("otrixx", [alice, bob], [*OPENING, "roll move"])
    page = open_match(visit, match, bob)
    edge, y = spot(page, "f5").bounding_box()["x"], centre(spot(page, "e5"))["y"]
    page.mouse.move(edge - 7, y)
    page.mouse.down()
    page.mouse.move(edge + 7, y)
    page.mouse.up()
    assert_nothing_sent(page, match)
    expect(page.locator("#play-move")).to_be_visible()


@pytest.mark.parametrize("device", ["touch", "mouse", "keyboard"])
def test_two_moves_made_on_purpose_need_no_pause_at_all(visit, cast, device):
    match = match_after("otrixx", cast, [*OPENING, "roll W flip"])
    page = open_and_look(visit, match, cast[1], phone=device == "touch")
    if device == "touch":
        for control in "at-e5", "play-flip", "at-e4", "play-place":
            page.locator(f"#match:not([aria-busy]) #{control}").tap()
    elif device == "mouse":
        for control in "at-e4", "play-place", "at-e5":
            page.locator(f"#match:not([aria-busy]) #{control}").click()
    else:
        for keys in "ArrowUp Enter Tab Enter", "ArrowDown Enter":
            page.wait_for_selector("#match:not([aria-busy])", state="attached")
            spot(page, "e4" if "Down" in keys else "e5").focus()
            for key in keys.split():
                page.keyboard.press(key)
    expect(page.locator(".headline")).to_contain_text("Waiting for")
    assert fresh(match).state.tokens()["e5"] == "PW"
