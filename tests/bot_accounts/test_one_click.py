"""One-click play keeps people and bots apart."""

import pytest

from accounts.models import User
from games.live import online
from games.lobby import listings
from games.models import Status, Terms
from games.notifications import live_wanted, outbox
from games.services import lobby
from tests.support.matches import fresh
from tests.support.people import make_user
from tests.support.refusals import refused

TWO, THREE = Terms("otrixx"), Terms("otrixx", 3)


@pytest.mark.parametrize("bot_first", [True, False])
def test_each_meets_only_its_own_kind_however_long_it_waits(alice, bob, robo, clock, bot_first):
    tables = {user: lobby.quick_play(user, TWO) for user in ([robo, alice] if bot_first else [alice, robo])}
    clock.advance(hours=5)
    lobby.merge_waiting()
    assert [fresh(tables[user]).people for user in (alice, robo)] == [[alice], [robo]]
    assert lobby.quick_play(make_user("tin", is_bot=True), TWO) == tables[robo]
    assert lobby.quick_play(bob, TWO) == tables[alice]


def test_a_bot_cannot_join_a_person_who_came_by_one_click(api, refusal, client_for, cast, robo):
    alice, bob, carol, _dave = cast
    opened = lobby.quick_play(alice, TWO)
    joined, own = lobby.open_table(bob, THREE), lobby.open_table(carol, Terms("ditic"))
    assert (lobby.quick_play(alice, THREE), lobby.quick_play(carol, Terms("ditic"))) == (joined, own)
    for table in opened, joined, own:
        assert refusal(api(robo).post(f"matches/{table.pk}/join")) == (403, "people_only")
    assert client_for(robo).get("/lobby/").context["page"].matches == []
    lobby.leave(joined.pk, alice)
    assert lobby.join(joined.pk, robo).people == [bob, robo]


def test_one_click_avoids_a_table_that_a_bot_has_joined_even_just_now(alice, bob, robo):
    table = lobby.join(lobby.open_table(bob, THREE).pk, robo)
    assert lobby.quick_play(alice, THREE) != table
    with refused("mixed_table"):
        lobby.join(table.pk, alice, quick=True)


def test_a_person_may_choose_a_bot_under_either_form_of_its_name(alice, robo):
    assert lobby.join(lobby.quick_play(robo, TWO).pk, alice).status == Status.ACTIVE
    for name in "robo", "BOT robo":
        assert lobby.join(lobby.challenge(alice, TWO, [name]).pk, robo).status == Status.ACTIVE


def test_a_bot_calls_nobody_to_play_live_and_is_not_counted_as_online(alice, bob, robo, clock, monkeypatch):
    called = []
    monkeypatch.setattr(outbox, "live_wanted", lambda table, user: called.append((table.host, user)))
    User.objects.filter(pk=alice.pk).update(live_alerts=True, uses_alerts=True)
    for host, calls in (robo, []), (bob, [(bob, alice)]):
        lobby.quick_play(host, Terms("otrixx", clock="5+10"))
        online.report([host.pk])
        clock.advance(seconds=11)
        live_wanted.queue_alerts()
        assert (called, listings.others_online(alice)) == (calls, len(calls))
