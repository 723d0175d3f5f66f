"""A child exists only inside their groups: on every address of route_access.txt, in both directions."""

from html import unescape

import pytest

from accounts.models import User
from games import permissions
from games.children import conversion
from games.models import Member
from tests.access.route_access import ENDPOINTS
from tests.access.walks import Walk
from tests.support.groups import group_of

pytestmark = pytest.mark.standalone

WITH_THE_CHILDS_SECRET = ("/card/{card}/", "/hand-over/{hand_over}/")


def showing(walk, words):
    """The endpoints whose reply holds one of the words, or leads to a page with a message that does."""
    found = []
    for endpoint, reply in walk.replies.items():
        text = unescape(" ".join(f"{page.headers.get('Location')} {page.text}" for page in reply.pages))
        if any(word in text and word not in reply.asked for word in words):
            found.append(endpoint)
    return found


def names_of_children(world):
    return ["Zéphyrine", "Z\\u00e9phyrine", "Ulysse", *(card.child.username for card in world.cards)]


@pytest.mark.parametrize("role", ["visitor", "outsider"])
def test_a_stranger_learns_no_childs_name(walk_of, role):
    found = showing(walk_of(role), names_of_children(walk_of(role).world))
    assert [each for each in found if not each.endswith(WITH_THE_CHILDS_SECRET)] == []


def test_the_search_finds_a_name(world, monkeypatch):
    monkeypatch.setattr(permissions, "may_see_match", lambda viewer, match: True)
    endpoints = [
        each for each in ENDPOINTS if "{private_group_match}" in each.address and each.method == "GET"
    ]
    assert showing(Walk(world, "visitor", endpoints), names_of_children(world)) == [
        "GET /matches/{private_group_match}/",
        "GET /api/v1/matches/{private_group_match}",
    ]


def test_an_account_that_became_a_childs_is_gone_from_its_public_history(world):
    """The player has played, followed, reported and shared tournaments and a group with the rival."""
    rival = world.users["rival"]
    card = conversion.put_in_care(rival, group_of(world.users["pest"], rival).pk, "Perpétue")
    words = ["Perpétue", "Perp\\u00e9tue", card.child.username, "rival-"]
    assert showing(Walk(world, "player", [each for each in ENDPOINTS if "player" in each.roles]), words) == []


def test_a_child_sees_no_stranger(world):
    strangers = User.objects.filter(kind="person").exclude(pk__in=Member.objects.values("user"))
    words = [user.username.partition("-")[0] + "-name" for user in strangers]
    assert len(words) == 5
    assert showing(Walk(world, "child"), words) == []


def test_a_child_is_turned_away_from_all_that_is_public_or_an_adults(world):
    closed = ("{public}", "{ended}", "{table}", "{cup}", "{running_cup}", "/players/", "/api/", "/admin/")
    closed += ("/settings/tokens", "/settings/alerts", "/accounts/email", "/accounts/password", "/following/")
    closed += ("/names/", "/invite/", "/settings/data/delete", "/tournaments/new", "/play/")
    closed += ("/settings/passkeys", "/accounts/other-device", "/accounts/key", "/prepare/")
    wrong = []
    for endpoint in ENDPOINTS:
        if any(part in endpoint.address for part in closed) and not endpoint.address.startswith("/poll/"):
            with world.visit("child"):
                response = world.send_to(endpoint)
                if response.status_code == 302:
                    response = world.send("GET", response.url)
            # A table that they cannot see sends them to their own group.
            if response.status_code not in (403, 404, 405) and response.get("Location") != "/groups/":
                wrong.append(f"{endpoint}: {response.status_code}")
    assert wrong == []


def test_a_child_keeps_lessons_puzzles_and_the_computer(world):
    kept = ("/learn/", "/puzzles/", "/rules/", "/computer/", "/practice/", "/privacy/")
    for endpoint in ENDPOINTS:
        if endpoint.address.startswith(kept) and "visitor" in endpoint.roles:
            with world.visit("child"):
                assert world.send_to(endpoint).status_code in (200, 204, 302), endpoint
