import json

import pytest
from django.urls import reverse

from games.computer import hints
from games.fragments import reasons
from games.services import leaving
from games.thinking import tasks
from tests.support import thinking
from tests.support.matches import fresh, play_opening, play_until, start_match, won_match

pytestmark = pytest.mark.standalone


def turn_of(user, *others, game="otrixx", **fields):
    match = play_opening(start_match(game, [user, *others], **fields))
    return play_until(match, lambda match: match.waiting_for == user)


def ask(client, match):
    return client.post(reverse("match_hint", args=[match.pk]), headers={"HX-Request": "true"})


@pytest.mark.parametrize("game", ["otrixx", "ditic"])
def test_a_hint_is_a_legal_action_that_is_not_played(client_for, alice, game):
    match, client = turn_of(alice, "1", "8", game=game), client_for(alice)
    response = ask(client, match)
    suggestion = json.loads(response["HX-Trigger"])["tessera:suggest"]
    assert suggestion["action"] in match.state.legal()
    assert suggestion["seq"] == fresh(match).seq == match.seq
    assert ask(client, match).text == response.text


def test_a_hint_says_why_and_marks_the_cells(client_for, alice):
    match = play_until(start_match("otrixx", [alice, "1"]), lambda m: m.seq > 60 and m.waiting_for == alice)
    response = ask(client_for(alice), match)
    suggestion = json.loads(response["HX-Trigger"])["tessera:suggest"]
    why = reasons.why(match.catalog_game, match.state, suggestion["action"])
    assert response.text.endswith(f". {why.sentence}")
    assert suggestion["marks"].count("<circle") == len(why.spots) > 0


def test_without_javascript_the_hint_is_shown_on_the_match_page(client_for, alice):
    url = reverse("match_hint", args=[turn_of(alice, "1").pk])
    assert "Hint: " in client_for(alice).post(url, follow=True).text


def test_no_hints_against_a_person_even_one_who_has_left(client_for, alice, bob):
    match = turn_of(alice, bob, "1")
    assert ask(client_for(alice), match).status_code == 403
    leaving.resign(match.pk, bob)
    assert ask(client_for(alice), match).status_code == 403


def test_hints_are_for_the_player_to_act(client, client_for, alice, bob):
    match = turn_of(alice, "1")
    assert ask(client, match).status_code == 403
    assert ask(client_for(bob), match).status_code == 403
    assert ask(client_for(bob), turn_of(alice, "1", private=True)).status_code == 404
    assert ask(client_for(alice), play_until(match, lambda match: match.waiting_for_bot)).status_code == 409
    assert ask(client_for(alice), won_match("otrixx", "1", alice)).status_code == 409


def test_hints_are_rate_limited(client_for, alice, monkeypatch):
    monkeypatch.setattr(hints, "MAX_HINTS_PER_MINUTE", 1)
    match, client = turn_of(alice, "1"), client_for(alice)
    assert [ask(client, match).status_code for _ in range(2)] == [200, 429]


def test_a_failed_search_asks_the_player_to_try_again(client_for, alice, monkeypatch):
    monkeypatch.setattr(tasks, "choose", thinking.fail)
    response = ask(client_for(alice), turn_of(alice, "1"))
    assert (response.status_code, response["Retry-After"]) == (429, "2")
    assert "Try again" in response.text
