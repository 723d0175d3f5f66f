"""A new board changes only what differs from the last one."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.boards import (
    can,
    held_requests,
    let_through,
    match_after,
    match_at,
    open_match,
    spot,
)
from tests.support.matches import fresh, play_one, to_act

SEEN = """() => ({
  drawn: [".picture", ".badges", ".overlay"].map((layer) => document.querySelector(layer).innerHTML),
  framed: [".picture", ".controls"].map((layer) => document.querySelector(layer).getAttribute("viewBox")),
  spots: [...document.querySelectorAll(".spot")].map((spot) => [spot.id, spot.classList[1], spot.ariaLabel]),
  tabStops: document.querySelectorAll(".spot[tabindex='0']").length,
  players: [...document.querySelectorAll(".player")]
    .map((card) => [card.className, card.querySelector(".score").ariaLabel]),
  words: [".supplies", ".about", ".turn"].map((part) => document.querySelector(part).textContent),
  data: { ...Board.root.dataset },
})"""


def play_and_show(page, match, action=None):
    match = play_one(match, action)
    page.wait_for_selector(f"#match[data-seq='{match.seq}']", state="attached")
    return match


@pytest.mark.parametrize("name", ["otrixx-4p-full-1", "ditic-4p-six-1"])
def test_after_many_moves_the_board_is_as_after_a_reload_and_its_unchanged_pieces_were_kept(
    visit, cast, name
):
    match = match_at(name, cast, lambda state: state.turns > 20 and len(state.legal()) > 1)
    page = open_match(visit, match, cast[0], reduced_motion="reduce")
    page.evaluate("window.pieces = [...document.querySelectorAll('.picture [data-at]')]")
    for _ in range(12):
        match = play_and_show(page, match)
    assert 0.5 < page.evaluate("pieces.filter((piece) => piece.isConnected).length / pieces.length") < 1
    patched = page.evaluate(SEEN)
    page.reload()
    assert page.evaluate(SEEN) == patched


def test_neither_a_tap_nor_a_move_styles_the_whole_board_again(visit, browser, cast):
    """One careless :has() rule, in any of the page's style sheets, is enough for that."""
    match = match_at("ditic-4p-six-1", cast, lambda state: len(state.track) > 40 and can("step")(state))
    step = next(action for action in match.state.legal() if action.startswith("step"))
    page = open_match(visit, match, to_act(match), phone=True)
    next_frame = "new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))"
    page.evaluate(next_frame)
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    spot(page, f"p:{step.split()[1]}").tap()
    play_and_show(page, match, step)
    page.evaluate(next_frame)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    styled = [event["args"].get("elementCount", 0) for event in events if event["name"] == "UpdateLayoutTree"]
    shapes_in_a_tile = page.locator("#t-RBKW > *").count()
    assert 0 < max(styled) < len(match.state.track) * shapes_in_a_tile


def test_a_moving_piece_ends_on_its_spot_and_gives_way_to_the_real_one(visit, alice, bob):
    match = match_after("otrixx", [alice, bob], ["first W", "place e5 WP", "roll move"])
    page = open_match(visit, match, alice, phone=True)
    page.evaluate("""() => {
      const { animate } = Element.prototype;
      Element.prototype.animate = function (...how) {
        const motion = animate.apply(this, how);
        motion.pause();
        return motion;
      };
    }""")
    play_and_show(page, match, "move e5 f6")
    moving, real = page.locator(".moving .piece"), page.locator(".picture [data-at=f6]")
    expect(real).to_be_hidden()
    assert moving.bounding_box() == pytest.approx(spot(page, "e5").bounding_box(), abs=1)
    page.evaluate("document.getAnimations().forEach((motion) => (motion.currentTime = 419))")
    assert moving.bounding_box() == pytest.approx(spot(page, "f6").bounding_box(), abs=1)
    page.evaluate("document.getAnimations().forEach((motion) => motion.finish())")
    expect(moving).to_have_count(0)
    expect(real).to_be_visible()


def test_without_container_units_a_piece_is_shown_on_its_spot_at_once(visit, alice, bob):
    match = match_after("otrixx", [alice, bob], ["first W", "place e5 WP", "roll move"])
    page = visit("/terms/", alice)
    # No animation ends, so a moving piece would stay.
    page.add_init_script("CSS.supports = () => false; Element.prototype.animate = () => ({})")
    page.goto(match.get_absolute_url())
    play_and_show(page, match, "move e5 f6")
    assert page.locator(".moving .piece").count() == 0
    expect(page.locator(".picture [data-at=f6]")).to_be_visible()


def test_a_piece_chosen_to_move_is_dimmed_again_after_playback(visit, alice, bob):
    match = match_after("otrixx", [alice, bob], ["first W", "place e5 WP", "roll move"])
    page = open_match(visit, match, alice, stopped_clock=True)
    play_and_show(page, match, "move e5 f6")
    page.evaluate("Choice.start('f6', 'f7')")

    page.locator("#again").dispatch_event("click")
    page.wait_for_selector(".playing", state="attached")
    assert page.locator(".leaving").count() == 0
    page.keyboard.press("Shift")

    expect(page.locator("#match:not(.playing) .leaving")).to_have_attribute("data-at", "f6")


def test_boards_do_not_queue_up_behind_a_slow_request_for_the_log(visit, cast):
    match = match_at("otrixx-4p-full-1", cast, lambda state: state.turns > 9 and len(state.legal()) > 1)
    page = open_match(visit, match, None)
    held = held_requests(page, "**/log/*")
    # Each of these boards seems to come after lines that the page has missed.
    page.evaluate("""() => {
      const { showBoard } = Live;
      Live.showBoard = (html) => showBoard(html.replace(/data-since="\\d+"/, 'data-since="9999"'));
    }""")
    for _ in range(5):
        match = play_and_show(page, fresh(match))
    let_through(page, held)
    let_through(page, held)
    expect(page.locator("#log li").last).to_have_attribute("data-n", str(match.seq - 1))
    assert held == []


def test_a_long_log_is_cut_to_its_last_page_unless_it_is_being_read(visit, alice, bob):
    match = match_after("otrixx", [alice, bob], ["first W", "place e5 WP", "roll W"])
    page = open_match(visit, match, None)
    page.evaluate("""() => {
      const log = document.getElementById("log");
      log.prepend(...Array.from({ length: 300 }, () => log.firstElementChild.cloneNode(true)));
      log.parentNode.scrollTop = -100;
    }""")
    lines = page.locator("#log li")
    match = play_and_show(page, match, "place a1 WP")
    expect(page.locator("#announcer")).to_contain_text("a1")
    assert lines.count() > 300

    page.evaluate("document.querySelector('.log-scroll').scrollTop = 0")
    match = play_and_show(page, match)
    expect(page.locator("#log [data-n='0']")).to_have_count(1)
    expect(lines.last).to_have_attribute("data-n", str(match.seq - 1))
    expect(page.locator("#announcer")).not_to_contain_text("bob placed a white token, purple beneath. a1")
