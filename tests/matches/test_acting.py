import html
import random
import re

import pytest
from django.urls import reverse

from games.bots import choose
from games.models import EndReason, Status, Terms
from games.services import lobby
from tests.support.boards import can, holding_a_drawn_tile, match_after, match_at
from tests.support.matches import fresh, play_opening, start_match, to_act

pytestmark = pytest.mark.standalone

HTMX = {"HX-Request": "true"}
BOTH_WAYS = pytest.mark.parametrize("headers", [HTMX, {}], ids=["htmx", "plain"])


@pytest.fixture
def match(alice, bob):
    """Bob, purple, has to place a white token."""
    return match_after("otrixx", [alice, bob], ["first W", "place e5 WP", "roll W"])


def post(client, match, headers=HTMX, **data):
    return client.post(reverse("match_act", args=[match.pk]), {"seq": match.seq, **data}, headers=headers)


def refusal(response):
    return html.unescape(re.search(r'id="refusal"[^>]*>(.*?)</p>', response.text)[1])


def test_a_move_is_answered_with_the_new_board(match, bob, client_for):
    response = post(client_for(bob), match, action="place a1 WP")
    assert (response.status_code, refusal(response)) == (200, "")
    assert f'data-revision="{fresh(match).revision}"' in response.text
    assert "<html" not in response.text
    assert fresh(match).state.tokens() == {"a1": "WP", "e5": "WP"}


def test_the_plain_form_lists_the_legal_actions_in_full_pages_only(match, alice, bob, client_for):
    page = client_for(bob).get(match.get_absolute_url()).text
    options = dict(re.findall(r'<option value="(place[^"]+)">([^<]+)', page))
    assert list(options) == match.state.legal()
    assert options["place a1 WP"] == "Place a white token on a1, purple beneath"
    assert "place a1" not in client_for(alice).get(match.get_absolute_url()).text
    assert "<option" not in post(client_for(bob), match, action="pass").text
    assert post(client_for(bob), match, {}, action="place a1 WP").url == match.get_absolute_url()


@BOTH_WAYS
@pytest.mark.parametrize(
    ("who", "data", "status", "reason"),
    [
        ("bob", {"action": "place e5 WP"}, 422, "There is already a token on e5."),
        ("bob", {"action": "flip e5"}, 422, "That needs “flip”, and you have white to play."),
        ("bob", {"action": "roll joker"}, 422, "Only the server rolls and draws."),
        ("bob", {"action": "leave W"}, 422, "Leaving is not a move."),
        ("bob", {"action": "<b>\0" * 999}, 422, "is not a move in this game."),
        ("bob", {"action": "place z0"}, 422, "looks like “place e5 WP”."),
        ("bob", {}, 422, "No move was chosen."),
        ("bob", {"action": "place a1 WP", "seq": "9" * 99}, 422, "did not say which position"),
        ("bob", {"action": "place a1 WP", "seq": ""}, 422, "did not say which position"),
        ("bob", {"action": "place a1 WP", "seq": 1}, 409, "The match has moved on"),
        ("alice", {"action": "place a1 WP"}, 409, "It is not your turn."),
        ("carol", {"action": "place a1 WP"}, 403, "You are not playing in this match."),
        (None, {"action": "place a1 WP"}, 403, "You are not logged in."),
    ],
)
def test_a_bad_action_changes_nothing_and_is_explained(
    request, match, client, client_for, headers, who, data, status, reason
):
    response = post(client_for(request.getfixturevalue(who)) if who else client, match, headers, **data)
    assert response.status_code == status
    assert reason in refusal(response)
    assert "<b>\0" not in response.text
    assert f'id="match" data-revision="{match.revision}"' in response.text
    assert ("<html" in response.text) == (not headers)
    assert (fresh(match).revision, match.events.count()) == (match.revision, match.seq)


def test_an_action_sent_twice_is_played_once_and_rolls_once(match, bob, client_for):
    client = client_for(bob)
    post(client, match, action="place a1 WP")
    once = fresh(match)
    again = post(client, match, action="place a1 WP")
    assert again.status_code == 409
    assert f'data-seq="{once.seq}"' in again.text
    assert (fresh(match).seq, fresh(match).draws) == (once.seq, once.draws)


def test_reloading_or_a_second_tab_shows_the_same_roll(match, alice, bob, client_for):
    post(client_for(bob), match, action="place a1 WP")
    [face] = fresh(match).state.roll
    for _ in range(3):
        page = client_for(alice).get(match.get_absolute_url()).text
        assert re.findall(r'class="die"><svg[^>]*><use href="#o-die-(\w+)"', page) == [face]


@BOTH_WAYS
def test_acting_at_no_match_or_at_an_open_table(alice, client_for, headers):
    table = lobby.open_table(alice, Terms("otrixx"))
    assert post(client_for(alice), table, headers, action="pass").url == table.get_absolute_url()
    for number in (table.pk + 1, 10**30):
        url = reverse("match_act", args=[number])
        assert client_for(alice).post(url, {"seq": 0}, headers=headers).status_code == 404


@BOTH_WAYS
def test_resigning_and_agreeing_to_cancel(alice, bob, carol, client_for, headers):
    def wish(user, match, wish):
        return client_for(user).post(reverse("match_leave", args=[match.pk]), {"wish": wish}, headers=headers)

    match = play_opening(start_match("otrixx", [alice, bob]))
    assert wish(carol, match, "resign").status_code == 403
    assert wish(alice, match, "").status_code == 422
    for user, choice in ((alice, "cancel"), (alice, "play_on"), (bob, "cancel")):
        wish(user, match, choice)
    assert fresh(match).status == Status.ACTIVE
    wish(alice, match, "cancel")
    assert fresh(match).end_reason == EndReason.AGREED
    assert refusal(wish(alice, match, "resign")) == "This match is over."

    match = play_opening(start_match("otrixx", [alice, bob]))
    wish(alice, match, "resign")
    assert [seat.place for seat in fresh(match).seating] == [2, 1]


def test_a_tap_is_explained_to_the_player_to_act_alone(match, alice, bob, client_for):
    def why(user, **query):
        return client_for(user).get(reverse("match_why", args=[match.pk]), {"seq": match.seq, **query})

    assert why(bob, spot="e5").json() == {"text": "There is already a token on e5. Choose an empty cell."}
    assert why(bob, spot="a1").json() == why(bob, spot="\0", selected="?").json() == {"text": ""}
    assert why(alice, spot="e5").status_code == why(bob, spot="e5", seq=0).status_code == 404


def test_a_place_is_previewed_for_every_way_the_tile_could_lie(cast, client_for):
    match = match_at(
        "ditic-2p-six-1", cast, lambda state: len(state.track) == 3 and holding_a_drawn_tile(state)
    )
    client, url = client_for(to_act(match)), reverse("match_preview", args=[match.pk])
    starts = {action.rpartition(" ")[0] for action in match.state.legal()}
    previews = [client.get(url, {"seq": match.seq, "start": start}).json() for start in starts]
    assert {len(found) for found in previews} == {8}
    texts = {preview["text"] for found in previews for preview in found.values()}
    assert "This makes no new die." in texts
    assert any(re.fullmatch(r"This makes a \w+ [1-4]\.", text) for text in texts)


def test_a_flip_cannot_be_previewed(cast, client_for):
    match = match_at("ditic-2p-six-1", cast, can("flip"))
    query = {"seq": match.seq, "start": match.state.legal()[0]}
    assert client_for(to_act(match)).get(reverse("match_preview", args=[match.pk]), query).json() == {}


def hasty(match, chooser):
    """An action that brings the end nearer: the computer's choice for the first seat, any for the others."""
    if match.to_act == match.colours[0] or match.game == "otrixx":
        return choose(match.catalog_game, "5", match.state.view(match.to_act), chooser)
    return chooser.choice(match.state.legal())


@pytest.mark.parametrize(("game", "players"), [("otrixx", 4), ("ditic", 3)])
def test_larger_matches_finish_through_the_same_views(cast, client_for, game, players):
    match, chooser = start_match(game, cast[:players]), random.Random(1)
    clients = {seat.colour: client_for(seat.user) for seat in match.seating}
    while not match.is_over:
        response = post(clients[match.to_act], match, action=hasty(match, chooser))
        assert response.status_code == 200
        match = fresh(match)
    assert "data-over" in response.text
    assert match.end_reason == EndReason.RULES
    leaderboard = clients[match.colours[0]].get(reverse("leaderboard", args=[game])).text
    assert all(seat.name in leaderboard for seat in match.seating)


@pytest.mark.parametrize("question", ["why", "preview"])
def test_a_damaged_match_answers_no_question_about_a_tap(client_for, alice, damaged, question):
    assert (
        client_for(alice).get(f"/matches/{damaged.pk}/{question}/", {"seq": damaged.seq}).status_code == 404
    )
