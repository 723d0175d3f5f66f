import pytest

from accounts.models import User
from games.models import Clock
from games.notifications import deadlines
from games.services import clocks, uptime
from games.vacation import vacation
from tests.support.mail import end_turn, link, turn_of
from tests.support.matches import play_until, to_act
from tests.support.people import make_user

WARNING = "Time is running out at Otrixx against bob"


@pytest.fixture
def warnings(smtp, marie):
    """How many warnings have come since last asked."""
    return lambda: [mail["Subject"] for mail in smtp.take(marie)].count(WARNING)


@pytest.mark.parametrize(
    ("clock_name", "hours"), [(Clock.DAY, 16), (Clock.THREE_DAYS, 48), (Clock.WEEK, 144)]
)
def test_one_warning_comes_before_the_deadline(marie, bob, later, warnings, clock_name, hours):
    turn_of(marie, bob, clock=clock_name)
    later(hours=hours - 1)
    assert warnings() == 0
    later(hours=1)
    assert warnings() == 1
    later(hours=7)
    assert warnings() == 0


@pytest.mark.parametrize("clock_name", [Clock.RELAXED, Clock.NONE])
def test_only_day_based_clocks_warn(marie, bob, later, warnings, clock_name):
    turn_of(marie, bob, clock=clock_name)
    later(minutes=14)
    assert warnings() == 0


def test_each_turn_has_its_own_warning(marie, bob, later, warnings):
    match = turn_of(marie, bob)
    later(days=2)
    assert warnings() == 1
    play_until(end_turn(match), lambda match: to_act(match) == marie)
    later(days=2)
    assert warnings() == 1


def test_a_queued_warning_is_dropped_once_the_turn_is_played(marie, bob, clock, later, smtp):
    match = turn_of(marie, bob)
    clock.advance(days=2)
    deadlines.queue_warnings()
    end_turn(match)
    later(minutes=1)
    assert smtp.received == []


@pytest.mark.parametrize(
    ("stop", "restart"),
    [
        (vacation.start, vacation.end),
        (lambda user: clocks.pause_all(paused=True), lambda user: clocks.pause_all(paused=False)),
    ],
    ids=["vacation", "pause"],
)
def test_the_warning_follows_a_stopped_clock(marie, bob, later, warnings, stop, restart):
    turn_of(marie, bob)
    later(days=1)
    stop(marie)
    later(days=10)
    restart(marie)
    later(hours=23)
    assert warnings() == 0
    later(hours=1)
    assert warnings() == 1


def test_a_player_back_from_vacation_with_little_time_is_warned_again(marie, bob, later, warnings):
    turn_of(marie, bob)
    later(hours=70)
    assert warnings() == 1
    vacation.start(marie, 5)
    later(days=5)
    assert warnings() == 0
    vacation.end_overdue()
    later(minutes=1)
    assert warnings() == 1


def test_the_warning_follows_an_outage(marie, bob, clock, later, warnings):
    turn_of(marie, bob)
    later(days=1)
    clock.outage(days=1, hours=12)
    deadlines.queue_warnings()  # A worker may well be up before any server is.
    uptime.record_server_heartbeat()
    later(hours=23)
    assert warnings() == 0
    later(hours=1)
    assert warnings() == 1


def test_a_quick_restart_does_not_warn_twice(marie, bob, clock, later, warnings):
    turn_of(marie, bob)
    later(days=2)
    assert warnings() == 1
    clock.outage(minutes=5)
    uptime.record_server_heartbeat()
    later(hours=1)
    assert warnings() == 0


def test_a_warning_does_not_wait_for_the_digest(bob, clock, later, smtp):
    marie = make_user("marie", verified=True, mail=User.Mail.DAILY)
    match = turn_of(marie, bob, clock=Clock.DAY)
    later(hours=15, minutes=45)
    smtp.take(marie)
    later(minutes=15)
    [mail] = smtp.take(marie)
    assert mail["Subject"] == WARNING
    assert mail.get_content().count(link(match)) == 1


def test_no_warning_with_mail_off(bob, later, smtp):
    turn_of(make_user("marie", verified=True, mail=User.Mail.OFF), bob)
    later(hours=60)
    assert smtp.attempts == 0
