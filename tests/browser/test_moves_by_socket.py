"""A move goes by the page's socket, and by POST when that fails. Either way it is played once."""

import pytest
from playwright.sync_api import expect

from games.models import Match
from tests.support.boards import match_after, open_match, spot
from tests.support.matches import fresh


@pytest.fixture
def match(alice, bob):
    return match_after("otrixx", [alice, bob], ["first W", "place e5 WP", "roll W"])


def posts_of(page):
    posts = []
    page.on("request", lambda request: posts.append(request) if request.url.endswith("/act/") else None)
    return posts


def expect_played_once(page, match):
    expect(spot(page, "a1")).to_have_accessible_name("a1: A white token, purple beneath")
    expect(page.locator("#match:not([aria-busy]) #refusal")).to_be_empty()
    assert fresh(match).revision == match.revision + 1


def test_a_move_needs_no_request(visit, match, bob):
    page = open_match(visit, match, bob)
    posts = posts_of(page)
    page.evaluate("document.addEventListener('board:played', ({ detail }) => (window.played = detail))")

    spot(page, "a1").click()

    assert page.wait_for_function("() => window.played").json_value() == str(match.revision + 1)
    expect_played_once(page, match)
    assert not posts


@pytest.mark.parametrize("lost", ["the move", "its answer"])
def test_a_move_on_a_socket_that_has_gone_silent_is_posted(visit, match, bob, lost):
    page = open_match(visit, match, bob)
    page.evaluate(
        """(isSent) => {
          const { send } = WebSocket.prototype;
          WebSocket.prototype.send = function (text) {
            if (text.startsWith("play")) this.onmessage = null;
            if (isSent || !text.startsWith("play")) send.call(this, text);
          };
        }""",
        lost == "its answer",
    )

    with page.expect_response("**/act/") as reply:
        spot(page, "a1").click()

    assert reply.value.status == (200 if lost == "the move" else 409)
    expect_played_once(page, match)


def test_a_browser_whose_cookies_were_cleared_plays_nothing(visit, match, bob):
    page = open_match(visit, match, bob)
    page.context.clear_cookies()
    page.request.get("/rules/")  # As in another tab. It gives the browser a new CSRF cookie.

    spot(page, "a1").click()

    expect(page.get_by_role("link", name="Log in to play")).to_be_visible()
    assert fresh(match).seq == match.seq


def test_the_sockets_reason_is_shown_when_the_post_is_refused_too(visit, match, bob):
    """A late move ends the match, so its POST would only be told that the match is over."""
    page = open_match(visit, match, bob)
    page.evaluate("() => { Live.play = async () => ({ played: null, reason: 'Too late.' }) }")
    Match.objects.update(paused=True)

    spot(page, "a1").click()

    expect(page.locator("#refusal")).to_have_text("Too late.")
