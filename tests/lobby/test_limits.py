import pytest

from accounts.models import User
from games.models import Clock, EndReason, Status, Terms
from games.services import lobby
from games.services.lobby import cleanup, limits
from tests.support.matches import fresh
from tests.support.people import make_user
from tests.support.refusals import refused


def test_dozens_of_tables_in_a_minute_can_be_opened_and_filled(clock, alice, bob):
    tables = [lobby.open_table(alice, Terms("otrixx", rated=False)) for _ in range(60)]
    assert {lobby.join(table.pk, bob).status for table in tables} == {Status.ACTIVE}


def test_open_tables_are_limited_until_one_closes(monkeypatch, alice):
    monkeypatch.setattr(limits, "OPEN_TABLES", 2)
    first, _ = (lobby.open_table(alice, Terms("otrixx")) for _ in range(2))
    with refused("too_many_tables") as refusal:
        lobby.open_table(alice, Terms("ditic"))
    assert "2 open tables" in refusal.value.message
    assert lobby.open_table(alice, Terms("ditic"), bots=["1"]).status == Status.ACTIVE
    lobby.cancel(first.pk, alice)
    assert lobby.open_table(alice, Terms("ditic")).status == Status.OPEN


def test_pending_challenges_are_limited_in_all_and_for_each_opponent(monkeypatch, alice, bob, carol, dave):
    monkeypatch.setattr(limits, "PENDING_CHALLENGES", 2)
    monkeypatch.setattr(limits, "CHALLENGES_TO_ONE_PLAYER", 1)
    first = lobby.challenge(alice, Terms("otrixx"), ["bob"])
    with refused("too_many_challenges"):
        lobby.challenge(alice, Terms("ditic"), ["carol", "bob"])
    lobby.challenge(alice, Terms("ditic"), ["carol"])
    with refused("too_many_challenges"):
        lobby.challenge(alice, Terms("ditic"), ["dave"])
    lobby.join(first.pk, bob)
    assert lobby.challenge(alice, Terms("ditic"), ["bob"]).status == Status.OPEN


@pytest.mark.parametrize(
    ("limit", "open_one"),
    [
        ("TABLES_PER_WINDOW", lambda host: lobby.open_table(host, Terms("otrixx"))),
        ("CHALLENGES_PER_WINDOW", lambda host: lobby.challenge(host, Terms("otrixx"), ["bob"])),
    ],
)
def test_the_rate_holds_however_many_are_cancelled(monkeypatch, alice, bob, carol, limit, open_one):
    monkeypatch.setattr(limits, limit, 2)
    for _ in range(2):
        lobby.cancel(open_one(alice).pk, alice)
    with refused("opening_too_fast") as refusal:
        open_one(alice)
    assert open_one(carol).status == Status.OPEN
    assert 0 < refusal.value.retry_after <= limits.RATE_SECONDS


def test_a_guest_has_a_limit_on_running_matches(monkeypatch, db):
    monkeypatch.setattr(limits, "GUEST_MATCHES", 1)
    guest = make_user("guest-1", kind=User.Kind.GUEST)
    lobby.open_table(guest, Terms("otrixx"), bots=["1"])
    with refused("too_many_matches"):
        lobby.open_table(guest, Terms("otrixx"), bots=["1"])


def test_live_tables_expire_in_minutes_and_others_in_a_week(clock, alice, bob):
    live = lobby.open_table(alice, Terms("otrixx", clock=Clock.FAST))
    slow = [lobby.open_table(alice, Terms("otrixx")), lobby.challenge(alice, Terms("otrixx"), ["bob"])]
    clock.advance(minutes=11)
    with refused("table_closed"):
        lobby.join(live.pk, bob)
    lobby.expire_stale()
    assert [fresh(table).end_reason for table in (live, *slow)] == [EndReason.EXPIRED, "", ""]
    clock.advance(days=7)
    lobby.expire_stale()
    assert {fresh(table).end_reason for table in slow} == {EndReason.EXPIRED}


def test_a_live_table_stays_while_its_host_does(clock, alice, bob):
    table = lobby.open_table(alice, Terms("otrixx", clock=Clock.FAST))
    for _ in range(3):
        clock.advance(minutes=8)
        lobby.expire_stale()
        lobby.keep_open(table.pk, alice)
    with refused("not_host"):
        lobby.keep_open(table.pk, bob)
    assert lobby.join(table.pk, bob).status == Status.ACTIVE


def test_clean_up_leaves_a_slow_match_alone_just_before_its_deadline(clock, alice, bob):
    table = lobby.open_table(alice, Terms("otrixx", clock=Clock.WEEK))
    clock.advance(days=6)
    match = lobby.join(table.pk, bob)
    clock.advance(days=7, seconds=-1)
    lobby.expire_stale()
    cleanup.expire(match.pk)  # As if it had been listed as stale just before it filled.
    assert (fresh(match).status, fresh(match).revision) == (Status.ACTIVE, match.revision)
