from collections import defaultdict

import pytest

from accounts import blocks
from games.models import Status, Terms
from games.ratings import lookup
from games.services import lobby
from tests.support.matches import fresh


@pytest.fixture
def rate(monkeypatch):
    ratings = defaultdict(lookup.Rating)
    monkeypatch.setattr(lookup, "ratings_of", lambda user_ids: ratings)
    return lambda *pairs: ratings.update({(user.pk, "otrixx"): lookup.Rating(value) for user, value in pairs})


def test_the_nearest_rating_comes_before_the_longest_wait(rate, alice, bob, carol):
    rate((alice, 1340), (bob, 1600), (carol, 1500))
    _, near = lobby.quick_play(alice, Terms("otrixx")), lobby.quick_play(bob, Terms("otrixx"))
    assert lobby.quick_play(carol, Terms("otrixx")) == near


@pytest.mark.parametrize(("pace", "seconds"), [("5+10", 10), ("3d", 600)])
def test_two_who_are_far_apart_meet_once_they_have_waited(rate, clock, client_for, alice, bob, pace, seconds):
    rate((alice, 1300), (bob, 1700))
    older = lobby.quick_play(alice, Terms("otrixx", clock=pace))
    newer = lobby.quick_play(bob, Terms("otrixx", clock=pace), word="bobs-word")
    clock.advance(seconds=seconds - 1)
    lobby.merge_waiting()
    assert [fresh(each).status for each in (older, newer)] == [Status.OPEN] * 2
    clock.advance(seconds=1)
    lobby.merge_waiting()
    assert [fresh(each).status for each in (older, newer)] == [Status.ACTIVE, Status.CANCELLED]
    assert fresh(older).seat_of(bob).word == "bobs-word"
    client = client_for(bob)
    moved = client.get(f"/tables/{newer.pk}/", headers={"HX-Request": "true"})["HX-Redirect"]
    assert client.get(moved).url == older.get_absolute_url()


def test_neither_a_table_opened_by_hand_nor_a_blocked_player_is_moved(clock, alice, bob, carol):
    blocks.block(alice, carol)
    blocks.block(carol, bob)
    tables = [
        lobby.quick_play(alice, Terms("otrixx")),
        lobby.open_table(bob, Terms("otrixx")),
        lobby.quick_play(carol, Terms("otrixx")),
    ]
    clock.advance(days=1)
    lobby.merge_waiting()
    assert {fresh(table).status for table in tables} == {Status.OPEN}
