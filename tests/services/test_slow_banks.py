"""The clocks 3d+4h and 7d+12h: a bank, counted in days."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import LeaveReason, Seat, Terms
from games.notifications import deadlines
from games.notifications.models import Notice, OutboxItem
from games.services import clocks, interventions, leaving, lobby, uptime
from games.services.locking import locked
from games.vacation import vacation
from tests.support.mail import end_turn, turn_of
from tests.support.matches import fresh
from tests.support.people import make_user

HOUR = timedelta(hours=1)


@pytest.mark.parametrize(
    ("name", "used", "left"), [("3d+4h", 0, 72), ("3d+4h", 3, 72), ("3d+4h", 10, 66), ("7d+12h", 100, 80)]
)
def test_the_increment_never_takes_the_bank_past_its_start(alice, bob, clock, name, used, left):
    match = turn_of(alice, bob, clock=name)
    clock.advance(hours=used)
    assert end_turn(match).seat_of(alice).bank == left * HOUR


def test_an_empty_bank_loses(alice, bob, clock):
    match = turn_of(alice, bob, clock="3d+4h")
    clock.advance(hours=72, seconds=1)
    assert leaving.time_out(match.pk)
    assert fresh(match).seat_of(alice).left == LeaveReason.TIMEOUT


def test_a_moderators_extra_time_is_kept(alice, bob, clock):
    match = turn_of(alice, bob, clock="3d+4h")
    with locked(match.pk) as held:
        interventions.give_time(held, held.to_act, 24 * HOUR)
    clock.advance(hours=2)
    assert end_turn(match).seat_of(alice).bank == 94 * HOUR


def test_vacation_stops_it_also_across_a_pause_of_all_clocks(alice, bob, clock):
    match = turn_of(alice, bob, clock="3d+4h")
    clock.advance(hours=10)
    vacation.start(alice)
    clocks.pause_all(paused=True), clocks.pause_all(paused=False)
    clock.advance(days=9)
    assert (fresh(match).deadline, fresh(match).time_held) == (None, 62 * HOUR)
    vacation.end(alice)
    assert end_turn(match).seat_of(alice).bank == 66 * HOUR


def test_an_outage_is_given_back(alice, bob, clock):
    match = turn_of(alice, bob, clock="3d+4h")
    clock.outage(days=5)
    uptime.record_server_heartbeat()
    assert fresh(match).deadline == timezone.now() + 72 * HOUR


def test_a_move_just_after_an_outage_is_not_charged_for_it(alice, bob, clock):
    match = turn_of(alice, bob, clock="3d+4h")
    clock.outage(days=2)
    assert end_turn(match).seat_of(alice).bank == 72 * HOUR


def test_a_table_waits_and_starts_as_a_slow_one(alice, bob, clock):
    table = lobby.open_table(alice, Terms("otrixx", clock="7d+12h"))
    assert table.expires_at > timezone.now() + 24 * HOUR
    lobby.join(table.pk, bob)
    assert not Notice.objects.exists()


def test_a_small_bank_is_warned_of_in_its_last_third(bob, clock):
    marie = make_user("marie", verified=True)
    match = turn_of(bob, marie, clock="3d+4h")
    Seat.objects.filter(user=marie).update(bank=6 * HOUR)
    end_turn(match)
    warnings = []
    for minutes in 0, 239, 1, 60:
        clock.advance(minutes=minutes)
        deadlines.queue_warnings()
        warnings.append(OutboxItem.objects.filter(kind="warning").count())
    assert warnings == [0, 0, 1, 1]
    assert OutboxItem.objects.filter(kind="turn").exists()
