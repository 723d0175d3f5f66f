from functools import partial

import pytest

from config.refusals import Refusal
from games.models import Match, Status, Terms
from games.services import lobby
from games.services.lobby import limits
from tests.support.matches import fresh, won_match
from tests.support.races import race

pytestmark = pytest.mark.django_db(transaction=True)


def outcomes(results):
    return sorted(result.code if isinstance(result, Refusal) else type(result).__name__ for result in results)


def test_one_of_several_gets_the_last_seat_and_the_match_starts_once(alice, bob, carol, dave):
    table = lobby.open_table(alice, Terms("otrixx"))
    results = race(*(partial(lobby.join, table.pk, user) for user in (bob, carol, dave)))
    assert outcomes(results) == ["Match", "already_started", "already_started"]
    match = fresh(table)
    assert (match.status, len(match.seating)) == (Status.ACTIVE, 2)
    assert match.events.filter(text__startswith="first").count() == 1


def test_joining_and_cancelling_have_one_winner(alice, bob):
    table = lobby.open_table(alice, Terms("otrixx"))
    results = race(partial(lobby.join, table.pk, bob), partial(lobby.cancel, table.pk, alice))
    loser = {Status.ACTIVE: "already_started", Status.CANCELLED: "table_closed"}[fresh(table).status]
    assert outcomes(results) == ["Match", loser]


def test_two_who_click_rematch_at_once_get_one_match(alice, bob):
    played = won_match("otrixx", alice, bob)
    results = race(*(partial(lobby.rematch, played.pk, user) for user in (alice, bob)))
    assert results == 2 * [played.rematches.get(status=Status.ACTIVE)]


def test_two_who_click_play_at_once_meet(alice, bob):
    results = race(*(partial(lobby.quick_play, user, Terms("ditic")) for user in (alice, bob)))
    assert results == 2 * [Match.objects.get(status=Status.ACTIVE)]


def test_a_limit_holds_against_requests_sent_at_once(monkeypatch, alice):
    monkeypatch.setattr(limits, "OPEN_TABLES", 1)
    results = race(*3 * [partial(lobby.open_table, alice, Terms("otrixx"))])
    assert outcomes(results) == ["Match", "too_many_tables", "too_many_tables"]
