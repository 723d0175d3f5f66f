"""Whatever becomes of replies and pushes, a page ends on the server's position."""

import random
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from games.chat import writing
from games.models import Match, Terms
from games.services import leaving, lobby
from tests.support.boards import click_action, match_after, move_by_post, open_match, spot
from tests.support.matches import fresh, play_one, play_opening, start_match, to_act

NETWORK = (Path(__file__).parent / "network.js").read_text()
# Heartbeats and polls come ten times as often, or each lost frame would cost a test seconds.
QUICK_POLLS = """{ const real = setInterval;
  window.setInterval = (work, delay) => real(work, delay >= 3000 && delay <= 10000 ? delay / 10 : delay); }"""
OPENING = ["first W", "place e5 WP", "roll W"]
FAILED = "That did not get through"
PLAY = """(action) => {
  document.dispatchEvent(new CustomEvent("tessera:suggest", { detail: action }));
  document.activeElement.click();
}"""


def expect_position(page, match):
    expect(page.locator("#match")).to_have_attribute("data-revision", str(fresh(match).revision))


def without_sockets(visit, path, user, *, silently=False):
    page = visit("/rules/", user)
    page.add_init_script(QUICK_POLLS)
    page.route_web_socket(re.compile("/ws/"), lambda socket: silently or socket.close())
    page.goto(path)
    return page


@pytest.mark.parametrize(("game", "seed"), [("otrixx", 1), ("ditic", 2)])
def test_pages_end_on_the_servers_position_on_a_bad_network(visit, alice, bob, game, seed):
    match, choose, pages = start_match(game, [alice, bob], seed=seed), random.Random(seed).choice, {}
    for number, user in enumerate([alice, bob]):
        page = pages[user] = visit("/rules/", user, reduced_motion="reduce")
        page.add_init_script(QUICK_POLLS)
        page.add_init_script(f"({NETWORK})({seed * 7919 + number * 104729})")
        page.goto(match.get_absolute_url())

    for _ in range(14):
        page = pages[to_act(match)]
        ready = f"#match[data-seq='{match.seq}'][data-choices]:not([aria-busy])"
        page.wait_for_selector(ready, state="attached")
        page.evaluate(PLAY, {"seq": match.seq, "action": choose(sorted(match.state.legal()))})
        page.wait_for_selector("#match:not([aria-busy])", state="attached")
        if (match := fresh(match)).is_over:
            break

    assert match.seq > 10
    faults = set()
    for page in pages.values():
        expect_position(page, match)
        page.evaluate("network.faulty = false")
        page.wait_for_function("() => !network.held")
        lines = [event.position for event in match.events.all() for _ in event.facts]
        expect(page.locator("#log li")).to_have_count(len(lines))
        assert page.locator("#log li").evaluate_all("(all) => all.map((line) => +line.dataset.n)") == lines
        shown = page.evaluate("network.shown")
        assert shown == sorted(set(shown))
        assert shown[-1] == match.revision
        faults |= set(page.evaluate("[...network.faults]"))
    assert len(faults) == 5


def test_a_late_reply_does_not_replace_a_newer_board(visit, alice, bob):
    match = match_after("otrixx", [alice, bob], OPENING)
    page, held = open_match(visit, match, bob), []
    move_by_post(page)
    page.route("**/act/", lambda route: held.append((route, route.fetch())))
    click_action(page, "otrixx", "place a1 WP")
    match = play_one(fresh(match))
    expect_position(page, match)

    [(route, response)] = held
    with page.expect_event("requestfinished", lambda request: request.url.endswith("/act/")):
        route.fulfill(response=response)
    page.wait_for_timeout(300)

    assert page.locator("#match").get_attribute("data-revision") == str(match.revision)


@pytest.mark.parametrize("status", [429, 502])
def test_an_error_leaves_the_board_and_the_move_can_be_made_again(visit, alice, bob, status):
    match = match_after("otrixx", [alice, bob], OPENING)
    page = open_match(visit, match, bob)
    move_by_post(page)
    page.route(re.compile("/act/|/count/"), lambda route: route.fulfill(status=status, body="Go away"))
    with page.expect_response("**/count/"):
        page.evaluate("htmx.trigger(document.body, 'tessera:notices')")
    spot(page, "a1").click()

    expect(page.locator("#refusal")).to_contain_text(FAILED)
    expect(page.locator("body")).not_to_contain_text("Go away")
    page.unroute_all()
    page.get_by_role("button", name="Place it").click()
    expect(spot(page, "a1")).to_have_accessible_name("a1: A white token, purple beneath")
    expect(page.locator("#refusal")).to_be_empty()


def test_a_replay_that_cannot_step_stays_and_says_so(visit, alice, bob):
    page = visit(f"{match_after('otrixx', [alice, bob], OPENING).get_absolute_url()}replay/?at=0")
    page.route("**/replay/*", lambda route: route.fulfill(status=429, body="Go away"), times=1)
    page.get_by_role("link", name="One step forward").click()
    expect(page.get_by_text(FAILED)).to_be_visible()
    page.get_by_role("link", name="One step forward").click()
    expect(page).to_have_url(re.compile("at=1$"))


def test_a_failed_refresh_is_made_again(visit, alice, bob):
    match = play_opening(start_match("otrixx", [alice, bob]))
    page = open_match(visit, match, alice)
    page.route("**/rematch/", lambda route: route.abort(), times=1)
    leaving.resign(match.pk, bob)
    expect(page.get_by_role("button", name="Rematch")).to_be_visible()


@pytest.mark.parametrize("silently", [False, True], ids=["refused", "silent"])
def test_without_sockets_moves_chat_and_counts_come_by_polling(visit, alice, bob, silently):
    match = match_after("otrixx", [alice, bob], OPENING)
    page = without_sockets(visit, match.get_absolute_url(), alice, silently=silently)

    play_one(match, "place a1 WP")
    writing.say(match, bob, "Your go")
    lobby.challenge(bob, Terms("ditic"), ["alice"])

    expect_position(page, match)
    expect(page.locator("#waiting [data-count]")).to_have_text("1")
    expect(page.locator("p.chat-text")).to_have_text("Your go")
    expect(page.locator("#notices-count")).to_have_text("1")
    expect(page.get_by_text("Connection lost")).to_be_hidden()


def test_without_sockets_a_table_turns_into_its_match(visit, alice, bob):
    table = lobby.open_table(alice, Terms("otrixx"))
    page = without_sockets(visit, table.get_absolute_url(), alice)
    lobby.join(table.pk, bob)
    expect_position(page, table)


def test_a_page_that_is_ahead_of_a_restored_backup_reloads(visit, alice, bob):
    match = match_after("otrixx", [alice, bob], OPENING)
    Match.objects.update(revision=50)
    page = without_sockets(visit, match.get_absolute_url(), alice)
    Match.objects.update(revision=7)
    expect(page.locator("#match")).to_have_attribute("data-revision", "7")


def test_a_page_stops_polling_a_server_that_is_down_and_comes_back_by_its_socket(visit, alice, bob):
    match, sockets, polls = match_after("otrixx", [alice, bob], OPENING), [], []
    page = visit("/rules/", alice)
    page.clock.install()
    is_down = False

    def connect(socket):
        return socket.close() if is_down else sockets.append(socket) or socket.connect_to_server()

    page.route_web_socket(re.compile("/ws/"), connect)
    page.route("**/poll/*", lambda route: polls.append(route) or route.abort())
    page.goto(match.get_absolute_url())
    expect(page.locator("#live")).to_have_attribute("data-state", "open")
    polls.clear()

    is_down = True
    sockets[-1].close()
    expect(page.get_by_text("Connection lost")).to_be_visible()
    for _ in range(4):
        page.clock.run_for(3000)
        page.wait_for_timeout(50)
    assert len(polls) == 1

    is_down = False
    play_one(match, "place a1 WP")
    expect_position(page, match)
