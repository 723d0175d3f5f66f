import pytest
from playwright.sync_api import expect

from games.services import leaving
from tests.support.boards import (
    HIDE,
    click_action,
    holding_a_drawn_tile,
    match_after,
    match_at,
    open_match,
    spot,
)
from tests.support.matches import fresh, play_one

ROUND = "first W;place e5 WP;roll G G;pass;roll W flip;place a1 WG;flip e5;roll P G;place b1 GP;roll W P"
STEPS = [
    ["", "G G", "e5:WP"],
    ["bob had to pass: both dice showed the same colour.", "G G", "e5:WP"],
    ["carol placed a white token, green beneath.", "W flip", "a1:WG e5:WP"],
    ["carol flipped a token from white to purple.", "W flip", "a1:WG e5:PW"],
    ["dave placed a green token, purple beneath.", "P G", "a1:WG b1:GP e5:PW"],
]

# Notes each caption with its dice and tokens, and whether anything moved.
RECORD = """() => {
  window.steps = [];
  const { animate } = Element.prototype;
  Element.prototype.animate = function (...how) { window.moved = true; return animate.apply(this, how); };
  const names = (selector, name) => [...document.querySelectorAll(selector)].map(name).sort().join(" ");
  const id = (use) => use.getAttribute("href").split("-").pop();
  new MutationObserver(() => {
    const text = document.querySelector(".playing .caption p")?.textContent;
    const dice = [...document.querySelectorAll(".caption .die use")].map(id).join(" ");
    const tokens = names(".picture [data-at]:not([href$=cell])", (use) => `${use.dataset.at}:${id(use)}`);
    if (text !== undefined && text !== steps.at(-1)?.[0]) steps.push([text, dice, tokens]);
  }).observe(document, { childList: true, subtree: true });
}"""


def watched(visit, match, user, **options):
    page = visit("/terms/", user, playback=True, **options)
    page.evaluate("localStorage['tessera-playback-speed'] = 0.45")
    page.add_init_script(f"({RECORD})()")
    page.goto(match.get_absolute_url())
    page.wait_for_selector("#live[data-state=open]", state="attached")
    return page


def steps_shown(page, count):
    page.wait_for_function("(count) => steps.length >= count && !Board.playing", arg=count)
    return page.evaluate("steps.splice(0)")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_coming_back_plays_each_missed_action_with_its_roll(visit, cast, motion):
    page = watched(visit, match_after("otrixx", cast, ROUND.split(";")), cast[0], reduced_motion=motion)
    assert steps_shown(page, len(STEPS)) == STEPS
    assert page.evaluate("Boolean(window.moved)") == (motion != "reduce")


def test_a_tap_skips_without_playing_and_show_again_repeats_what_a_reload_does_not(visit, cast):
    match = match_after("otrixx", cast, ROUND.split(";"))
    page = watched(visit, match, cast[0], stopped_clock=True)
    page.wait_for_selector(".playing")
    spot(page, "i9").dblclick()
    expect(page.locator(".playing, .spot[aria-pressed=true]")).to_have_count(0)
    page.reload()
    expect(page.get_by_label("Playback")).to_have_value("0.45")
    assert page.evaluate("steps") == []
    page.clock.run_for(1000)
    page.clock.resume()
    page.get_by_role("button", name="Show again").click()
    assert steps_shown(page, len(STEPS)) == STEPS
    assert fresh(match).seq == match.seq


@pytest.mark.parametrize("clock", ["3d", "5+10"])
def test_a_pushed_move_needs_no_request_and_never_holds_up_a_live_clock(visit, alice, bob, clock):
    match = match_after("otrixx", [alice, bob], ["first W", "place e5 WP", "roll W"], clock=clock)
    page, sent = watched(visit, match, alice), []
    page.on("request", lambda request: sent.append(request.url))
    click_action(open_match(visit, match, bob), "otrixx", "place a1 WP")
    caption = "bob placed a white token, purple beneath."
    if clock == "3d":
        assert steps_shown(page, 1) == [[caption, "W", "a1:WP e5:WP"]]
    else:
        expect(page.locator(".brief")).to_have_text(caption)
        assert page.evaluate("steps") == []
    assert [url for url in sent if "pictures" in url] == []
    expect(page.locator(".elo")).to_have_text(["1500?", "1500?"])


def test_a_new_board_stays_covered_while_a_step_is_showing(visit, alice, bob):
    match = match_after("otrixx", [alice, bob], ["first W", "place e5 WP", "roll W"])
    page = watched(visit, match, alice)
    page.evaluate("document.getElementById('speed').selectedOptions[0].value = 100")
    click_action(open_match(visit, match, bob), "otrixx", "place a1 WP")
    page.wait_for_selector(".playing")
    revision = page.get_attribute("#match", "data-revision")
    leaving.offer_cancel(match.pk, bob)
    page.evaluate("Live.poll()")
    page.wait_for_selector(f"#match:not([data-revision='{revision}'])")
    assert page.locator(".playing .caption").count() == 1


def test_what_has_not_been_shown_yet_outlives_a_reload_and_a_hidden_tab(visit, cast):
    page = watched(visit, match_after("otrixx", cast, ROUND.split(";")), cast[0], stopped_clock=True)
    page.wait_for_selector(".playing")
    page.reload()
    page.wait_for_selector(".playing")
    page.evaluate(HIDE, True)
    page.clock.run_for(9000)
    page.evaluate("steps.length = 0")
    page.evaluate(HIDE, False)
    page.clock.resume()
    assert steps_shown(page, len(STEPS)) == STEPS


@pytest.mark.parametrize("playback", [True, False])
def test_a_zoomed_board_goes_to_where_a_tile_is_laid(visit, cast, playback):
    match = match_at(
        "ditic-2p-six-1", cast, lambda state: len(state.track) > 28 and holding_a_drawn_tile(state)
    )
    page = open_match(visit, match, None, playback=playback, reduced_motion="reduce")
    for _ in range(3):
        page.get_by_role("button", name="Zoom in").click()
    action = match.state.legal()[0]
    place = spot(page, f"t:{action.split()[1]}")
    expect(place).not_to_be_in_viewport()
    play_one(match, action)
    expect(place).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".board.zoomed")).to_be_visible()


def test_without_its_pictures_the_board_is_simply_there_to_play(visit, cast):
    match = match_after("otrixx", cast, ROUND.split(";"))
    page = visit("/terms/", cast[0], playback=True)
    page.route("**/pictures/*", lambda route: route.abort())
    page.goto(match.get_absolute_url())
    click_action(page, "otrixx", "place i9 WP")
    assert match.events.get(position=match.seq).text == "place i9 WP"
