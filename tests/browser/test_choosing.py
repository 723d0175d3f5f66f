"""Few taps, and no move that was not meant."""

import time

from playwright.sync_api import expect

from games.boards import ditic
from tests.support.boards import can, match_after, match_at, move_to, open_match, spot
from tests.support.matches import fresh, play_one, play_until, start_match, to_act


def centre(element):
    box = element.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def finger(page):
    session = page.context.new_cdp_session(page)
    return lambda kind, *points: session.send(
        "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": list(points)}
    )


def test_a_finger_drags_a_tile_from_the_bag_to_its_place_and_confirms_once(visit, cast):
    match = match_at("ditic-2p-six-1", cast, lambda state: state.phase == "start")
    page = open_match(visit, match, to_act(match), phone=True, reduced_motion="reduce")
    touch, place = finger(page), "{},{}".format(*match.state.border[0])
    touch("Start", centre(page.locator(".dice")))
    touch("Move", centre(page.locator(".stage")))
    touch("Move", centre(spot(page, f"t:{place}")))
    touch("End")
    page.get_by_role("button", name="Lay it").tap()
    expect(page.locator("#log .laid").last).to_have_attribute("data-n", str(match.seq + 2))
    assert match.events.get(position=match.seq + 2).text.startswith(f"lay {place}")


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


def before_a_roll_that_offers_more(users):
    """A match in which laying the tile in hand is followed by a choice that includes ending the turn."""
    trial = start_match("ditic", users)
    while True:
        seq, state = trial.seq, trial.state
        trial = play_one(trial)
        had_a_die = state.hand and state.values(state.seat)
        if had_a_die and not state.roll and trial.state.roll in ("turn", "flip"):
            break
    return play_until(start_match("ditic", users), lambda match: match.seq == seq)


def test_a_double_tap_on_lay_it_does_not_also_end_the_turn(visit, alice, bob):
    match = before_a_roll_that_offers_more([alice, bob])
    page = open_match(visit, match, to_act(match), phone=True)
    page.locator(".spot.lit").first.tap()
    expect(page.locator(".tray p")).to_contain_text("This makes")
    point, now = centre(page.get_by_role("button", name="Lay it")), time.time()
    session = page.context.new_cdp_session(page)

    def tap(seconds):
        """Dated, so that two taps are a double tap however long the reply takes."""
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": now + seconds}
            session.send("Input.dispatchMouseEvent", event | point)

    tap(0)
    expect(page.get_by_role("button", name="End my turn")).to_be_visible()
    tap(0.3)
    expect(page.locator("#match:not([aria-busy]) #play-pass")).to_be_visible()
    assert fresh(match).to_act == match.to_act
    tap(1)
    expect(page.locator(".headline")).to_contain_text("Waiting for")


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
    page, held = open_match(visit, match, bob), []
    page.route("**/act/", lambda route: held.append(route))
    move_to(page, spot(page, "e5"))
    page.mouse.down()
    move_to(page, spot(page, "f6"))
    page.mouse.up()
    result = page.locator(".overlay .result")
    expect(result).to_have_attribute("x", page.locator('[data-at="f6"]').get_attribute("x"))
    expect(page.locator('[data-at="e5"]')).to_have_css("opacity", "0")
    expect(page.locator(".light-dot, .chosen")).to_have_count(0)
    held[0].continue_(post_data=held[0].request.post_data.replace("f6", "a1"))
    expect(page.locator("#refusal")).not_to_be_empty()
    expect(result).to_have_count(0)
    expect(page.locator('[data-at="e5"]')).to_have_css("opacity", "1")
