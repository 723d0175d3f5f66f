"""Things that happen at just the wrong time, or to a match that is beyond repair."""

import threading
from datetime import timedelta

import pytest
from django.db import transaction

from accounts.models import User
from games.models import Clock, Match, Status, Terms
from games.personal_data import account_deletion
from games.services import clocks, leaving, lobby
from games.vacation import vacation
from tests.support.matches import fresh, play_until, start_match
from tests.support.races import race


def overlap(first, second):
    """Run `second` before `first` commits, unless the database makes it wait."""
    begun, done = threading.Event(), threading.Event()

    def hold():
        with transaction.atomic():
            first()
            begun.set()
            done.wait(0.5)

    def meanwhile():
        assert begun.wait(30)
        second()
        done.set()

    assert race(hold, meanwhile) == [None, None]


@pytest.mark.django_db(transaction=True)
def test_a_match_that_starts_as_a_vacation_ends_has_a_clock(alice, bob):
    vacation.start(alice)
    table = lobby.open_table(alice, Terms("otrixx"), word="a")
    Match.objects.update(seed="0" * 64)
    overlap(lambda: vacation.end(alice), lambda: lobby.join(table.pk, bob, word="b"))
    assert fresh(table).waiting_for == alice
    assert fresh(table).deadline


@pytest.mark.django_db(transaction=True)
def test_a_match_that_starts_as_all_clocks_restart_has_a_clock(alice, bob):
    clocks.pause_all(paused=True)
    table = lobby.open_table(alice, Terms("otrixx"))
    overlap(lambda: clocks.pause_all(paused=False), lambda: lobby.join(table.pk, bob))
    assert fresh(table).deadline


def test_a_live_move_that_is_first_after_an_outage_is_not_charged_for_it(clock, alice, bob):
    match = start_match("otrixx", [alice, bob], clock=Clock.FAST)
    colour = match.to_act
    clock.outage(minutes=2)
    match = play_until(match, lambda match: match.to_act != colour)
    assert match.seat(colour).bank > timedelta(minutes=5)


def test_a_damaged_match_keeps_nobody_from_deleting_their_account(damaged, alice):
    account_deletion.delete_account(alice)
    assert User.objects.get(pk=alice.pk).kind == User.Kind.DELETED


def test_resigning_a_damaged_match_leads_to_the_page_that_says_so(damaged, alice, client_for):
    client, page = client_for(alice), damaged.get_absolute_url()
    response = client.post(f"{page}leave/", {"wish": "resign"}, headers={"HX-Request": "true"})
    assert response["HX-Refresh"] == "true"
    assert "is damaged" in client.get(page).text


def test_nobody_loses_on_time_under_rules_from_a_newer_release(clock, alice, bob):
    match = start_match("otrixx", [alice, bob], clock="1d")
    Match.objects.update(rules_version=99)
    clock.advance(days=2)

    leaving.time_out_overdue()

    assert (fresh(match).status, fresh(match).time_left.days) == (Status.ACTIVE, 1)
