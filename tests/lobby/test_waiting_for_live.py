"""Who is here, and what happens while a player waits elsewhere for a live match."""

from datetime import timedelta

import pytest
from django.urls import reverse

from accounts import blocks
from accounts.models import User
from games.live import online, presence
from games.models import Status, Terms
from games.services import arrivals, clocks, leaving, lobby
from tests.support.groups import children_of, group_of
from tests.support.matches import fresh, play_one, to_act
from tests.support.people import make_user

LIVE = Terms("otrixx", clock="5+10")
BANK = timedelta(minutes=5)


def come(match, user):
    presence.report_looking(match.pk, user.pk, "page")
    arrivals.check_all()
    return fresh(match)


@pytest.fixture
def match(clock, alice, bob):
    """It has started with both players elsewhere."""
    return lobby.join(lobby.open_table(alice, LIVE).pk, bob)


def test_a_clock_starts_in_full_when_its_player_comes(clock, match):
    clock.advance(seconds=80)
    assert come(match, to_act(match)).time_left == BANK
    clock.advance(seconds=7)
    assert come(match, to_act(match)).time_left == BANK - timedelta(seconds=7)


def test_the_second_player_is_waited_for_from_their_own_turn(clock, match):
    first = to_act(match)
    come(match, first)
    clock.advance(minutes=3)
    while to_act(match) == first:
        match = play_one(match)
    assert match.time_left == clocks.FIRST_MOVE
    assert come(match, to_act(match)).time_left == BANK


def test_an_opponent_who_comes_does_not_start_the_other_clock(match):
    other = next(user for user in match.people if user != to_act(match))
    assert come(match, other).time_left == clocks.FIRST_MOVE


def test_a_player_who_never_comes_costs_nobody_anything(clock, match):
    come(match, next(user for user in match.people if user != to_act(match)))
    clock.advance(seconds=91)
    leaving.time_out_overdue()
    assert fresh(match).status == Status.CANCELLED and not match.rating_entries.exists()


def test_players_at_the_table_are_not_waited_for(clock, alice, bob):
    table = lobby.open_table(alice, LIVE)
    come(table, alice)
    arrivals.note_call(bob.pk)
    match = lobby.join(table.pk, bob)
    assert match.time_left == BANK and not match.seats.filter(is_awaited=True).exists()


def test_any_page_keeps_its_hosts_table_open_and_then_calls_them(client_for, alice, bob):
    table, puzzle = lobby.open_table(alice, LIVE), reverse("puzzles", args=["otrixx"])
    stay = f'hx-post="{reverse("table_stay", args=[table.pk])}"'
    assert stay in client_for(alice).get(puzzle).text
    assert stay not in client_for(bob).get(puzzle).text
    lobby.join(table.pk, bob)
    page = client_for(alice).get(puzzle).text
    assert stay not in page and f'id="to-live-match" href="{table.get_absolute_url()}"' in page


def test_the_tap_that_left_the_table_is_no_arrival(alice, bob):
    table = lobby.open_table(alice, LIVE)
    presence.note_touch(table.pk, alice.pk)
    assert lobby.join(table.pk, bob).seat_of(alice).is_awaited


def test_the_call_lasts_until_they_come_though_a_hidden_tab_opens_the_match(client_for, alice, match):
    client = client_for(alice)
    client.get(match.get_absolute_url())
    assert "to-live-match" in client.get("/rules/").text
    come(match, alice)
    assert "to-live-match" not in client.get("/rules/").text


def test_someone_who_plays_live_renews_a_second_table_only_from_its_page(client_for, alice, match):
    table, client = lobby.open_table(alice, LIVE), client_for(alice)
    assert "/stay/" not in client.get(match.get_absolute_url()).text
    assert "/stay/" in client.get(table.get_absolute_url()).text


def test_a_live_challenge_shows_on_other_pages_until_it_is_withdrawn(client_for, alice, bob):
    client = client_for(bob)
    lobby.challenge(alice, Terms("ditic"), ["bob"])
    assert "to-live-challenge" not in client.get("/rules/").text
    challenge = lobby.challenge(alice, LIVE, ["bob"])
    client.get(reverse("notices"))
    for page in client.get("/rules/"), client.post(reverse("notices_count")):
        assert "alice challenges you to Otrixx" in page.text
    assert "to-live-challenge" not in client.get(challenge.get_absolute_url()).text
    lobby.cancel(challenge.pk, alice)
    assert "to-live-challenge" not in client.get("/rules/").text


def test_the_lobby_counts_those_whom_one_could_play(clock, client, client_for, alice, bob, carol):
    others = [make_user("shy", hide_presence=True), make_user("guest:1", kind=User.Kind.GUEST)]
    online.report(user.pk for user in [alice, bob, *others, *children_of(group_of(alice), "Léa")])
    clock.advance(seconds=40)
    online.report([carol.pk])
    assert "3 other players are here" in client.get("/lobby/").text
    assert "2 other players are here" in client_for(alice).get("/lobby/").text
    blocks.block(bob, alice)
    assert "1 other player is here" in client_for(alice).get("/lobby/").text
    clock.advance(seconds=40)
    assert "1 other player is here" in client.get("/lobby/").text
