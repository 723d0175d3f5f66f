"""Choosing a move in few taps, and losing none of them."""

import pytest
from playwright.sync_api import expect

from games.boards import ditic
from tests.support.boards import (
    can,
    centre,
    finger,
    held_moves,
    held_requests,
    let_through,
    match_after,
    match_at,
    move_to,
    open_match,
    spot,
)
from tests.support.matches import fresh, on_one_device, play_until, to_act


@pytest.mark.parametrize("shared", [False, True], ids=["own device", "one device"])
def test_a_tile_dragged_from_the_bag_keeps_its_place_however_late_it_comes(visit, cast, shared):
    if shared:
        match = play_until(
            on_one_device(cast[0], "ditic", "Léa", "Papi"), lambda match: can("draw")(match.state)
        )
    else:
        match = match_at("ditic-2p-six-1", cast, can("draw"))
    page = open_match(visit, match, to_act(match), phone=True, reduced_motion="reduce")
    touch, held = finger(page), held_moves(page)
    x, y = min(match.state.track, key=lambda place: place[::-1])
    top_tile = spot(page, f"t:{x},{y}")
    touch("Start", centre(page.locator(".dice")))
    touch("Move", centre(page.locator(".stage")))
    touch("Move", centre(top_tile) | {"y": top_tile.bounding_box()["y"] - 3})
    touch("End")
    let_through(page, held)
    if shared:
        page.locator("#look").tap()
    page.get_by_role("button", name="Lay it").tap()
    let_through(page, held)
    expect(page.locator("#log .laid").last).to_have_attribute("data-n", str(match.seq + 2))
    assert match.events.get(position=match.seq + 2).text.startswith(f"lay {x},{y - 1} ")


def test_a_click_made_before_the_reply_chooses_its_spot_and_waits_to_be_confirmed(visit, cast):
    match = match_after("otrixx", cast, ["first W", "place e5 WP", "roll W flip"])
    page = open_match(visit, match, cast[1])
    held = held_moves(page)
    spot(page, "e5").click()
    spot(page, "a1").click()
    let_through(page, held)
    expect(spot(page, "a1")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#match:not([aria-busy]) #play-place")).to_be_visible()


@pytest.mark.parametrize("reply_comes", ["during the drag", "after it"])
def test_a_token_dragged_before_the_reply_keeps_its_move(visit, cast, reply_comes):
    match = match_after("otrixx", cast, ["first W", "place e5 WP", "roll move W"])
    page = open_match(visit, match, cast[1], phone=True, reduced_motion="reduce")
    touch, held = finger(page), held_moves(page)
    spot(page, "a1").tap()
    page.locator("#play-place").tap()
    touch("Start", centre(spot(page, "e5")))
    touch("Move", centre(spot(page, "g7")))
    if reply_comes == "during the drag":
        let_through(page, held)
        expect(page.locator("#match")).to_have_attribute("data-seq", str(match.seq + 1))
    touch("Move", centre(spot(page, "e6")))
    touch("End")
    if reply_comes == "after it":
        let_through(page, held)
    page.locator("#match:not([aria-busy]) #play-move").tap()
    let_through(page, held)
    expect(page.locator("#log .moved").last).to_have_attribute("data-n", str(match.seq + 1))
    assert match.events.get(position=match.seq + 1).text == "move e5 e6"


def test_a_preview_that_comes_during_a_click_does_not_lose_it(visit, alice, bob):
    match = match_after("ditic", [alice, bob], ["first R", "draw", "drawn RBKW/RKBW"])
    page = open_match(visit, match, alice, reduced_motion="reduce")
    held = held_requests(page, "**/preview/*")
    spot(page, "t:1,0").click()
    move_to(page, page.locator("#play-lay"))
    page.mouse.down()
    let_through(page, held)
    expect(page.locator(".tray p")).to_contain_text("This makes")
    move_to(page, page.locator("#play-lay"))
    page.mouse.up()
    expect(page.locator(".headline")).to_contain_text("Waiting for")


def test_a_joker_starts_with_ones_own_colour_and_keeps_another_that_was_picked(visit, cast):
    events = ["first G", "place e5 GW", "roll W", "place a1 WP", "roll W", "place i1 WP", "roll joker"]
    page = open_match(visit, match_after("otrixx", cast[:3], events), cast[2], phone=True)
    picked = page.locator(".option[aria-pressed=true]")
    spot(page, "c7").tap()
    expect(picked).to_have_accessible_name("A green token, white beneath")
    page.get_by_role("button", name="A purple token, green beneath").tap()
    spot(page, "h7").tap()
    expect(picked).to_have_accessible_name("A purple token, green beneath")


def test_a_finger_drags_a_die_without_scrolling_the_page(visit, cast):
    match = match_at("ditic-2p-six-1", cast, lambda state: state.turns > 30 and can("step")(state))
    action = next(action for action in match.state.legal() if action.startswith("step"))
    page = open_match(visit, match, to_act(match), phone=True)
    touch, (origin, target) = finger(page), (spot(page, f"p:{word}") for word in action.split()[1:])
    touch("Start", centre(origin))
    touch("Move", centre(origin) | {"y": 60})
    touch("Move", centre(target))
    touch("End")
    expect(target).to_have_attribute("aria-pressed", "true")
    assert (page.evaluate("scrollY"), fresh(match).seq) == (0, match.seq)
    page.get_by_role("button", name="Move it").tap()
    page.wait_for_selector(f"#match:not([data-seq='{match.seq}'])", state="attached")
    assert match.events.get(position=match.seq).text == action


def test_a_tapped_die_offers_its_only_capture_or_merge_at_once(visit, cast):
    match = match_at("ditic-2p-six-1", cast, lambda state: len(ditic.effects(state, state.legal())) == 1)
    [words] = ditic.effects(match.state, match.state.legal())
    page = open_match(visit, match, to_act(match), phone=True)
    origin, target = (spot(page, f"p:{word}") for word in words.split())
    origin.tap()
    expect(target).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_role("button", name="Move it")).to_be_visible()


def test_with_a_die_selected_a_click_on_an_unlit_free_tile_lifts_nothing(visit, cast):
    match = match_at("ditic-4p-six-1", cast, lambda state: can("lift")(state) and can("step")(state))
    first = {action.split()[0]: action.split()[1] for action in match.state.legal() if " " in action}
    page = open_match(visit, match, to_act(match))
    spot(page, f"p:{first['step']}").click()
    spot(page, f"t:{first['lift']}").click()
    expect(page.locator("#match:not([aria-busy]) #play-lift")).to_be_visible()
    assert fresh(match).seq == match.seq


def test_an_own_move_shows_before_the_answer_and_is_taken_back_if_refused(visit, alice, bob):
    match = match_after("otrixx", [alice, bob], ["first W", "place e5 WP", "roll move"])
    page = open_match(visit, match, bob)
    held = held_moves(page)
    move_to(page, spot(page, "e5"))
    page.mouse.down()
    move_to(page, spot(page, "f6"))
    page.mouse.up()
    result = page.locator(".overlay .result")
    expect(result).to_have_attribute("x", page.locator('[data-at="f6"]').get_attribute("x"))
    expect(page.locator('[data-at="e5"]')).to_have_css("opacity", "0")
    expect(page.locator(".light-dot, .chosen")).to_have_count(0)
    held[0].continue_(post_data=held[0].request.post_data.replace("+f6", "+a1"))
    expect(page.locator("#refusal")).not_to_be_empty()
    expect(result).to_have_count(0)
    expect(page.locator('[data-at="e5"]')).to_have_css("opacity", "1")
