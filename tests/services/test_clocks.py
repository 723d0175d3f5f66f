from datetime import timedelta

import pytest
from django.db.models import QuerySet
from django.utils import timezone

from config.refusals import Conflict, Invalid
from games.models import Clock, EndReason, LeaveReason, Match, Status
from games.services import clocks, leaving, uptime, verification
from games.services.locking import locked
from games.vacation import vacation
from tests.support.matches import fresh, play_one, play_opening, play_until, start_match, to_act
from tests.support.races import race
from tests.support.refusals import has_code

DAY = timedelta(days=1)


def begun(*players, **options):
    return play_opening(start_match("otrixx", players, **options))


def left(match):
    return fresh(match).time_left


def finish_turn(match):
    user = to_act(match)
    return play_until(match, lambda match: to_act(match) != user)


@pytest.mark.parametrize(("name", "days"), [("1d", 1), ("3d", 3), ("7d", 7)])
def test_each_turn_has_its_days_afresh(name, days, clock, alice, bob):
    match = begun(alice, bob, clock=name)
    clock.advance(hours=20)
    assert left(match) == days * DAY - timedelta(hours=20)

    assert left(finish_turn(match)) == days * DAY


def test_two_actions_of_one_turn_share_its_time(clock, cast):
    match = play_until(begun(*cast), lambda m: m.state.apply(m.state.legal()[0]).to_act == m.to_act)
    clock.advance(days=1)

    assert left(play_one(match, match.state.legal()[0])) == 2 * DAY


def test_a_live_bank_runs_down_and_earns_its_increment(clock, alice, bob):
    match = start_match("ditic", [alice, bob], clock=Clock.FAST)
    first = match.to_act
    clock.advance(seconds=70)

    match = play_one(match)

    assert fresh(match).seat(first).bank == timedelta(minutes=4)
    assert left(match) == timedelta(minutes=5)
    assert left(finish_turn(match)) == timedelta(minutes=4)


def test_no_clock_and_the_computer_never_run_out(clock, alice, bob):
    clockless = begun(alice, bob, clock=Clock.NONE, rated=False)
    thinking = play_until(begun(alice, "1"), lambda match: match.waiting_for_bot)
    clock.advance(days=400)

    leaving.time_out_overdue()

    assert [fresh(match).status for match in (clockless, thinking)] == [Status.ACTIVE] * 2


def test_running_out_is_leaving_and_the_others_play_on(clock, cast):
    match = begun(*cast[:3])
    late = match.to_act
    clock.advance(days=3, seconds=-1)
    leaving.time_out_overdue()
    assert fresh(match).seq == match.seq

    clock.advance(seconds=1)
    leaving.time_out_overdue()
    leaving.time_out_overdue()

    match = fresh(match)
    assert (match.status, match.state.left) == (Status.ACTIVE, (late,))
    assert match.seat(late).left == LeaveReason.TIMEOUT
    assert left(match) == 3 * DAY


def test_running_out_before_everyone_has_played_cancels(clock, alice, bob):
    match = play_one(start_match("otrixx", [alice, bob]))
    clock.advance(days=3)

    leaving.time_out_overdue()

    assert (fresh(match).status, fresh(match).end_reason) == (Status.CANCELLED, EndReason.EARLY_TIMEOUT)


def test_a_late_action_loses_even_if_the_worker_has_not_looked(clock, alice, bob):
    match = begun(alice, bob)
    clock.advance(days=3, seconds=1)

    with pytest.raises(Conflict, check=has_code("too_late")):
        play_one(match)

    assert fresh(match).events.last().text == f"leave {match.to_act}"


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("margin", [-50, 2, 50_000])
def test_an_action_and_two_workers_that_race_have_one_winner(margin, cast):
    match = begun(*cast[:3])
    Match.objects.update(deadline=timezone.now() + timedelta(milliseconds=margin))

    acted, *timed_out = race(lambda: play_one(match), *[lambda: leaving.time_out(match.pk)] * 2)

    assert isinstance(acted, Match | Conflict)
    assert set(timed_out) <= {True, False}
    assert fresh(match).state.left == (() if isinstance(acted, Match) else (match.to_act,))
    assert verification.problems(match.pk) == []


def test_one_damaged_match_delays_no_other_deadline(clock, cast, caplog):
    damaged, sound = begun(*cast[:2]), begun(*cast[2:])
    Match.objects.filter(pk=damaged.pk).update(snapshot={})
    QuerySet.update(damaged.events.all(), text="nonsense")
    clock.advance(days=4)

    leaving.time_out_overdue()

    assert fresh(sound).status == Status.FINISHED
    assert f"time_out:{damaged.pk} failed" in caplog.text


class TestOutage:
    @pytest.fixture
    def match(self, clock, alice, bob):
        """One hour from its deadline, when the site goes down for two days."""
        match = begun(alice, bob, clock=Clock.DAY)
        clock.advance(hours=23)
        clock.outage(days=2)
        return match

    def test_the_time_is_given_back_once(self, match):
        uptime.record_server_heartbeat(restarted=True)
        uptime.record_server_heartbeat(restarted=True)
        leaving.time_out_overdue()

        assert left(match) == timedelta(hours=1)
        assert fresh(match).revision > match.revision

    def test_a_worker_that_outlives_the_servers_times_nobody_out(self, match):
        leaving.time_out_overdue()
        assert fresh(match).status == Status.ACTIVE

    def test_a_move_that_arrives_before_the_first_beat_is_played(self, match):
        assert play_one(match).seq > match.seq
        assert fresh(match).state.left == ()


class TestVacation:
    def test_it_stops_day_clocks_but_not_live_ones(self, clock, alice, bob):
        slow, live = (
            play_until(begun(alice, bob, clock=name), lambda match: to_act(match) == alice)
            for name in (Clock.THREE_DAYS, Clock.FAST)
        )
        clock.advance(minutes=1)
        vacation.start(alice, 10)
        clock.advance(days=9)
        leaving.time_out_overdue()
        vacation.end(alice)

        assert fresh(live).status == Status.FINISHED
        assert fresh(slow).deadline == timezone.now() + 3 * DAY - timedelta(minutes=1)
        assert vacation.remaining(alice) == 21 * DAY

    def test_a_turn_that_arrives_meanwhile_waits_and_the_opponents_clock_runs(self, clock, alice, bob):
        match = play_until(begun(alice, bob), lambda match: to_act(match) == bob)
        vacation.start(alice)
        assert fresh(match).deadline == match.deadline

        match = finish_turn(fresh(match))

        assert (match.deadline, match.time_held) == (None, 3 * DAY)

    def test_it_ends_by_itself_when_the_allowance_is_used_up(self, clock, alice, bob):
        match = play_until(begun(alice, bob), lambda match: to_act(match) == alice)
        vacation.start(alice, 25)
        clock.advance(days=25)
        vacation.end_overdue()
        assert vacation.start(alice, 20).ends_at == timezone.now() + 5 * DAY

        clock.advance(days=5)
        vacation.end_overdue()

        assert fresh(match).deadline == timezone.now() + 3 * DAY
        with pytest.raises(Conflict, check=has_code("no_vacation_left")):
            vacation.start(alice, 1)
        clock.advance(days=345)
        assert vacation.remaining(alice) == 10 * DAY

    def test_refusals(self, clock, alice):
        for days in (0, 31, 10**30):
            with pytest.raises(Invalid):
                vacation.start(alice, days)
        vacation.start(alice, 1)
        with pytest.raises(Conflict, check=has_code("on_vacation")):
            vacation.start(alice, 1)


def test_the_site_switch_stops_every_clock_and_restarts_those_not_on_vacation(clock, alice, bob, carol):
    running = begun(alice, bob)
    away = play_until(begun(alice, carol), lambda match: to_act(match) == carol)
    clock.advance(days=1)
    vacation.start(carol)
    clocks.pause_all(paused=True)
    new = start_match("ditic", [alice, bob], clock=Clock.FAST)
    clock.advance(days=9)
    leaving.time_out_overdue()

    clocks.pause_all(paused=False)

    assert fresh(running).deadline == timezone.now() + 2 * DAY
    assert fresh(new).deadline == timezone.now() + timedelta(minutes=5)
    assert (fresh(away).deadline, fresh(away).time_held) == (None, 2 * DAY)


def test_time_is_given_to_a_running_clock_or_a_bank(clock, alice, bob):
    live, slow = start_match("otrixx", [alice, bob], clock=Clock.FAST), begun(alice, bob)
    with locked(live.pk) as live:
        for colour in live.colours:
            clocks.give_time(live, colour, timedelta(minutes=1))
        waiting = next(seat for seat in live.seating if seat.colour != live.to_act)
        assert live.time_left == waiting.bank == timedelta(minutes=6)

    with pytest.raises(Conflict, check=has_code("no_clock")):
        clocks.give_time(slow, next(c for c in slow.colours if c != slow.to_act), DAY)
