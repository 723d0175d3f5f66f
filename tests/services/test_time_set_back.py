"""The system's time can be set back. Nobody gains by it, and nobody loses."""

from datetime import timedelta

import pytest

from config import rate_limits
from games.services import uptime
from games.vacation import vacation
from tests.support.boards import match_after
from tests.support.matches import fresh, play_one, start_match

OPENING = ["first W", "place e5 WP", "roll W"]


@pytest.mark.parametrize(("seconds_back", "bank"), [(3600, 308), (4, 310)])
def test_a_move_gains_no_more_than_the_increment(clock, alice, bob, seconds_back, bank):
    match = match_after("otrixx", [alice, bob], OPENING, clock="5+10")
    clock.advance(seconds=2)
    clock.outage(seconds=-seconds_back)

    match = play_one(match, "place a1 WP")

    assert match.seat("P").bank == timedelta(seconds=bank)
    assert match.time_left == timedelta(minutes=5)


def test_deadlines_follow_unless_they_were_set_by_the_new_time(clock, alice, bob):
    before = start_match("otrixx", [alice, bob], clock="5+10")
    clock.advance(minutes=1)
    clock.outage(hours=-1)
    since = start_match("otrixx", [alice, bob], clock="5+10")

    uptime.record_server_heartbeat()

    assert [fresh(match).time_left.seconds for match in (before, since)] == [240, 300]


def test_a_rate_limit_does_not_last_until_the_time_has_caught_up(clock):
    assert [bool(rate_limits.retry_after("key", 1, 30)) for _ in range(2)] == [False, True]
    clock.outage(hours=-1)
    assert rate_limits.retry_after("key", 1, 30) == 0


def test_a_vacation_cannot_end_before_it_began(clock, alice):
    taken = vacation.start(alice)
    clock.outage(hours=-1)
    vacation.end(alice)
    taken.refresh_from_db()
    assert taken.ends_at == taken.started_at
