import re

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from games.boards import ditic
from games.services import leaving
from tests.support.boards import (
    can,
    click_action,
    held_requests,
    holding_a_drawn_tile,
    let_through,
    match_after,
    match_at,
    open_match,
    spot,
)
from tests.support.matches import fresh, play_one, play_until, to_act
from tests.support.people import PASSWORD

OPENING = ["first W", "place e5 WP"]


def watch_requests(page):
    sent = []
    page.on("request", lambda request: "/matches/" in request.url and sent.append(request.url))
    return sent


def test_on_a_phone_choosing_and_cancelling_are_free_and_nothing_is_sent_unconfirmed(visit, alice, bob):
    match = match_after("otrixx", [alice, bob], [*OPENING, "roll move"])
    page = open_match(visit, match, bob, phone=True)
    sent = watch_requests(page)
    expect(page.locator(".spot.lit")).to_have_count(1)
    spot(page, "e5").tap()
    expect(page.locator(".light-dot")).to_have_count(8)
    spot(page, "f6").tap()
    page.get_by_role("button", name="Cancel", exact=True).tap()
    expect(page.locator(".light-dot")).to_have_count(0)
    spot(page, "e5").tap()
    assert sent == []

    spot(page, "a1").tap()
    expect(page.locator("#refusal")).to_have_text("A token moves only one step, and a1 is not next to e5.")
    spot(page, "d4").tap()
    page.get_by_role("button", name="Move it").tap()
    expect(page.locator(".headline")).to_have_text("Waiting for alice to play.")
    assert fresh(match).state.tokens() == {"d4": "WP"}


def test_the_colour_beneath_is_chosen_from_the_tray(visit, cast):
    match = match_after("otrixx", cast[:3], [*OPENING, "roll G"])
    page = open_match(visit, match, cast[1])
    spot(page, "a1").click()
    page.get_by_role("button", name="A green token, purple beneath", exact=True).click()
    page.get_by_role("button", name="Place it").click()
    expect(page.locator("#log")).to_contain_text("bob placed a green token, purple beneath. a1")


def test_a_preview_zoom_and_a_half_made_choice_outlive_a_new_board(visit, cast):
    match = match_at(
        "ditic-2p-six-1", cast, lambda state: len(state.track) > 28 and holding_a_drawn_tile(state)
    )
    action = max(match.state.legal(), key=lambda action: len(ditic.preview(match.state, action)[1]))
    page = open_match(visit, match, to_act(match))
    board = page.locator(".board .controls")
    spot(page, f"t:{action.split()[1]}").click()
    expect(page.locator(".tray p")).to_contain_text("This makes")
    sent, before = watch_requests(page), page.locator(".overlay").inner_html()
    page.locator(".option[aria-pressed=false]").first.click()
    assert page.locator(".overlay").inner_html() != before
    assert sent == []

    fitted = board.get_attribute("viewBox")
    page.get_by_role("button", name="Zoom in").click()
    zoomed = board.get_attribute("viewBox")
    board.hover()
    page.mouse.down()
    page.mouse.move(600, 300, steps=3)
    page.mouse.up()
    panned, chosen = board.get_attribute("viewBox"), page.locator(".overlay use:not(.ghost)").count()
    assert len({fitted, zoomed, panned}) == 3

    page.get_by_role("button", name="Lay it").focus()
    leaving.offer_cancel(match.pk, next(seat.user for seat in match.seating if seat.colour != match.to_act))
    expect(page.get_by_role("button", name="Agree to cancel")).to_be_visible()
    expect(page.get_by_role("button", name="Lay it")).to_be_focused()
    expect(page.locator(".overlay use:not(.ghost)")).to_have_count(chosen)
    assert board.get_attribute("viewBox") == panned
    page.get_by_role("button", name="Show the whole board").click()
    assert board.get_attribute("viewBox") == fitted


def test_two_fingers_zoom_the_track(visit, cast):
    page = open_match(visit, match_at("ditic-2p-six-1", cast), None, phone=True)
    touch = page.context.new_cdp_session(page)
    for kind, spread in (("touchStart", 20), ("touchMove", 40), ("touchMove", 90)):
        fingers = [{"x": 180 + side * spread, "y": 280, "id": side + 1} for side in (-1, 1)]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    expect(page.locator(".board")).to_have_class(re.compile("zoomed"))


@pytest.mark.parametrize("silently", [False, True], ids=["closed", "silent"])
def test_a_page_catches_up_after_its_socket_was_cut(visit, alice, bob, silently):
    match = match_after("otrixx", [alice, bob], [*OPENING, "roll W"])
    page, line = visit("/rules/"), {"up": True}

    def relay(socket):
        line["socket"] = socket
        if line["up"]:
            socket.connect_to_server().on_message(lambda frame: line["up"] and socket.send(frame))
        else:
            socket.close()

    page.route_web_socket(re.compile("/ws/"), relay)
    page.route("**/poll/*", lambda route: route.abort())
    page.clock.install()
    page.goto(match.get_absolute_url())
    page.wait_for_selector("#live[data-state=open]", state="attached")
    page.evaluate("window.neverReloaded = true")
    line["up"] = False
    if not silently:
        line["socket"].close()
    match = play_until(match, lambda match: match.seq > 12)
    page.clock.run_for(15_000)
    expect(page.get_by_text("Connection lost")).to_be_visible()
    line["up"] = True

    expect(page.locator("#match")).to_have_attribute("data-seq", str(match.seq))
    expect(page.get_by_text("Connection lost")).to_be_hidden()
    expect(page.locator("#log li").last).to_have_attribute("data-n", str(match.seq - 1))
    logged = page.locator("#log li").evaluate_all("(lines) => lines.map((line) => Number(line.dataset.n))")
    assert logged == [event.position for event in match.events.all() for _ in event.facts]
    assert page.evaluate("window.neverReloaded")


def test_a_stale_tab_is_told_so_and_shown_the_current_board(visit, alice, bob):
    match = match_after("otrixx", [alice, bob], [*OPENING, "roll W"])
    page = visit("/rules/", bob)
    page.route_web_socket(re.compile("/ws/"), lambda socket: None)
    page.route("**/poll/*", lambda route: route.abort())
    page.goto(match.get_absolute_url())
    play_one(match, "place a1 WP")
    click_action(page, "otrixx", "place i9 WP")
    expect(page.locator("#refusal")).to_contain_text("Nothing was played.")
    expect(spot(page, "a1")).to_have_accessible_name("a1: A white token, purple beneath")


def test_resigning_takes_two_clicks_and_a_signed_out_tab_logs_in_and_comes_back(visit, alice, bob):
    match = match_after("otrixx", [alice, bob], [*OPENING, "roll W"])
    loser, winner = open_match(visit, match, alice), open_match(visit, match, bob)
    winner.get_by_label("Your message").fill("One moment")
    [cookie] = [each for each in winner.context.cookies() if each["name"].startswith("sessionid")]
    Session.objects.filter(pk=cookie["value"]).delete()
    spot(winner, "a1").click()
    winner.get_by_label("Name or email").fill("bob")
    winner.get_by_label("Password").fill(PASSWORD)
    winner.keyboard.press("Enter")
    expect(winner.locator(".turn.yours")).to_be_visible()
    expect(winner.get_by_label("Your message")).to_have_value("One moment")

    loser.get_by_text("Resign or cancel").click()
    loser.get_by_role("button", name="Resign").click()
    expect(loser.locator(".headline")).to_have_text("bob wins! You resigned.")


def test_a_replay_steps_by_button_arrow_key_and_log(visit, cast):
    match = match_at("otrixx-2p-line-1", cast)
    page = visit(f"{match.get_absolute_url()}replay/?at=0")
    page.evaluate("window.neverReloaded = true")
    page.get_by_role("link", name="One step forward").click()
    expect(page).to_have_url(re.compile(r"at=1$"))
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile(r"at=2$"))
    expect(page.locator("#announcer")).to_contain_text("placed a")
    page.locator(".log .ended a").click()
    expect(page).to_have_url(re.compile(rf"at={match.seq}$"))
    expect(page.locator(".winning")).to_have_count(3)
    expect(page.get_by_role("link", name="Download the record")).to_be_visible()
    assert page.evaluate("window.neverReloaded")


def test_on_a_slow_link_every_step_of_a_replay_counts(visit, cast):
    page = visit(f"{match_at('otrixx-2p-line-1', cast).get_absolute_url()}replay/?at=0")
    held = held_requests(page, "**/replay/*")
    for key in ["ArrowRight"] * 5 + ["ArrowLeft"]:
        page.keyboard.press(key)
    page.get_by_role("link", name="One step forward").click()
    page.mouse.down()
    with page.expect_response("**/replay/*"):
        let_through(page, held)
    page.mouse.up()
    let_through(page, held)
    expect(page).to_have_url(re.compile(r"at=6$"))
    assert held == []


@pytest.mark.parametrize("lively", [True, False])
def test_the_clock_ticks_and_a_turn_arrives_with_motion_and_sound_if_wanted(visit, alice, bob, lively):
    alice.sound = lively
    alice.save()
    match = match_after("otrixx", [alice, bob], [*OPENING, "roll W"], clock="5+10")
    page = open_match(visit, match, alice, reduced_motion="no-preference" if lively else "reduce")
    page.evaluate("""() => {
      window.used = new Set();
      Element.prototype.animate = () => used.add("motion");
      OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => used.add("sound");
    }""")
    clock = page.locator(".player.active time")
    expect(clock).not_to_have_text(clock.inner_text())
    click_action(open_match(visit, match, bob), "otrixx", "place a1 WP")
    expect(page.locator(".turn.yours")).to_be_visible()
    assert page.evaluate("[...used].sort()") == (["motion", "sound"] if lively else [])


@pytest.mark.parametrize("verb", ["free", "turn", "flip", "lift", "pass"])
def test_the_rarer_actions_of_ditic_can_be_clicked(visit, cast, verb):
    match = match_at("ditic-4p-six-1", cast, can(verb))
    page = open_match(visit, match, to_act(match), reduced_motion="reduce")
    actions = [verb, "lay"] if verb in ("flip", "lift") else [verb]
    for start in actions:
        action = [action for action in match.state.legal() if action.startswith(start)][-1]
        click_action(page, "ditic", action)
        assert match.events.get(position=match.seq).text == action
        match = fresh(match)


def test_a_joker_lets_one_token_be_moved_or_flipped(visit, alice, bob):
    for action in ("flip e5", "move e5 e6", "place a1 PW"):
        match = match_after("otrixx", [alice, bob], [*OPENING, "roll joker"])
        click_action(open_match(visit, match, bob), "otrixx", action)
        assert match.events.get(position=match.seq).text == action


def test_a_replay_keeps_its_place_through_a_change_of_theme(visit, cast):
    page = visit(f"{match_at('otrixx-2p-line-1', cast).get_absolute_url()}replay/?at=0")
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile(r"at=1$"))
    page.locator("[name=theme][value=dark]").click()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page).to_have_url(re.compile(r"at=1$"))


def test_a_line_of_the_log_shows_its_place_by_tap_and_by_key(visit, cast):
    match = match_at("ditic-2p-six-1", cast, lambda state: state.turns > 30)
    event = match.events.filter(text__startswith="step").last()
    x, y = (int(word) * 100 for word in event.text.split()[2].split(","))
    page = visit(match.get_absolute_url(), phone=True)
    page.locator(f'#log [data-n="{event.position}"]').tap()
    expect(page.locator(f'.pointer .end[cx="{x}"][cy="{y}"]')).to_be_in_viewport()
    page.locator(".log-scroll").press("ArrowUp")
    expect(page.locator("#log .pointed")).not_to_have_attribute("data-n", str(event.position))
    expect(page.locator(".pointer .end")).to_have_count(1)
