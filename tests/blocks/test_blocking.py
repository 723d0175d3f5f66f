"""A block ends the tables and offers that two players share, and the blocked one is not told."""

import re

import pytest

from accounts import blocks
from config.refusals import Forbidden
from games.blocks import blocking
from games.chat import reading, writing
from games.models import Status, Terms
from games.moderation.models import Report
from games.services import leaving, lobby
from tests.support.matches import fresh, play_opening, start_match, won_match
from tests.support.moderation import notices_of
from tests.support.people import make_user
from tests.support.visible import visible_texts

SEAT_LOST = "You no longer have your seat at a table for Otrixx. You can join another."


def seated(table):
    return {seat.name for seat in fresh(table).seating}


@pytest.mark.parametrize("blocker_asked", [True, False])
def test_challenges_rematches_and_offers_to_cancel_end_at_once(client_for, alice, bob, carol, blocker_asked):
    asker, asked = (alice, bob) if blocker_asked else (bob, alice)
    played, running = won_match("otrixx", alice, bob), play_opening(start_match("ditic", [alice, bob]))
    ended = [
        lobby.challenge(asker, Terms("ditic"), [asked.username]),
        lobby.challenge(carol, Terms("ditic"), ["alice", "bob"]),
        lobby.rematch(played.pk, asker),
    ]
    kept = lobby.challenge(alice, Terms("ditic"), ["carol"])
    leaving.offer_cancel(running.pk, asker)

    client_for(alice).post("/settings/blocked/bob/block/")

    assert [fresh(table).status for table in [*ended, kept]] == [Status.CANCELLED] * 3 + [Status.OPEN]
    assert lobby.offered_rematch(played) is None
    assert fresh(running).status == Status.ACTIVE
    assert "Agree to cancel" not in client_for(asked).get(running.get_absolute_url()).text
    assert not re.search("challenges you|offers you|block", " ".join(notices_of(alice) + notices_of(bob)))
    assert "Your match of DiTiC will not start. alice declined the challenge." in notices_of(carol)


@pytest.mark.parametrize(("host", "goes"), [("alice", "bob"), ("bob", "alice"), ("carol", "alice")])
def test_one_of_the_two_leaves_an_open_table_and_is_told(alice, bob, carol, host, goes):
    players = {user.username: user for user in (alice, bob, carol)}
    table = lobby.open_table(players[host], Terms("otrixx", 4, private=True))
    for name in players.keys() - {host}:
        lobby.join(table.pk, players[name], invite=table.invite)

    blocking.block(alice, bob)
    blocking.block(alice, bob)

    assert (fresh(table).status, seated(table)) == (Status.OPEN, players.keys() - {goes})
    assert {name: notices_of(user) for name, user in players.items() if notices_of(user)} == {
        goes: [SEAT_LOST]
    }


def test_a_block_that_missed_a_table_still_tells_who_loses_the_seat(alice, bob, carol):
    table = lobby.open_table(alice, Terms("otrixx", 4))
    lobby.join(table.pk, bob)
    blocks.block(alice, bob)
    lobby.join(table.pk, carol)
    assert (seated(table), notices_of(bob)) == ({"alice", "carol"}, [SEAT_LOST])


def test_the_victim_of_an_insult_keeps_it_and_cannot_tell_they_are_blocked(client_for, clock, alice, bob):
    match = start_match("otrixx", [alice, bob])
    insult, victim = writing.say(match, bob, "You fool"), client_for(alice)
    pages = [match.get_absolute_url(), "/players/bob/", "/"]
    before = [visible_texts(victim.get(page).text) for page in pages]

    blocking.block(bob, alice)

    assert [visible_texts(victim.get(page).text) for page in pages] == before
    assert all(words in str(before[0]) for words in ("You fool", "Report", "Block bob"))
    assert reading.unread_counts(alice, [match.pk]) == {match.pk: 1}
    assert writing.say(match, alice, "Why?").pk
    victim.post(f"/report/?message={insult.pk}", {"topic": "abuse"})
    assert Report.objects.get().message == insult


def test_only_the_blocker_is_told_why_a_challenge_fails(alice, bob):
    blocking.block(bob, alice)
    make_user("zoe", is_active=False)

    def refusal(asker, name):
        with pytest.raises(Forbidden) as refused:
            lobby.challenge(asker, Terms("otrixx"), [name])
        return str(refused.value.message)

    assert refusal(alice, "bob") == refusal(alice, "zoe").replace("zoe", "bob")
    assert refusal(bob, "alice") == "You have blocked alice."


def test_a_third_player_does_not_learn_who_blocked_whom(alice, bob, carol):
    blocking.block(bob, alice)
    with pytest.raises(Forbidden) as refused:
        lobby.challenge(carol, Terms("otrixx"), ["alice", "bob"])
    assert refused.value.message == "Some of these players cannot play together."
