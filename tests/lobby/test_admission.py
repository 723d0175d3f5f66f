"""Blocks, suspensions, closed accounts and guests, on every path to a seat."""

import pytest

from accounts import blocks
from accounts.models import FOR_GOOD, User
from config.models import SiteSettings
from games.models import EndReason, Status, Terms
from games.services import leaving, lobby
from tests.support.matches import fresh, start_match, won_match
from tests.support.people import make_user
from tests.support.refusals import refused

REFUSED_ACCOUNTS = [
    ({"suspended_until": FOR_GOOD}, "suspended"),
    ({"kind": User.Kind.DELETED}, "account_closed"),
    ({"is_active": False}, "account_closed"),
]


def change(user, **fields):
    """Updates the row but not the test's object, as a moderator might during a request."""
    User.objects.filter(pk=user.pk).update(**fields)


@pytest.mark.parametrize("alice_blocks", [True, False])
def test_a_block_refuses_every_path_in_both_directions(alice, bob, carol, alice_blocks):
    played = won_match("otrixx", alice, bob)
    table = lobby.open_table(alice, Terms("otrixx"))
    private = lobby.open_table(alice, Terms("otrixx", private=True))
    shared = lobby.join(lobby.open_table(carol, Terms("otrixx", 4)).pk, alice)
    earlier = lobby.challenge(alice, Terms("otrixx"), ["bob"])
    blocks.block(*((alice, bob) if alice_blocks else (bob, alice)))
    for attempt in [
        lambda: lobby.challenge(bob, Terms("otrixx"), ["alice"]),
        lambda: lobby.challenge(carol, Terms("otrixx"), ["alice", "bob"]),
        lambda: lobby.join(table.pk, bob),
        lambda: lobby.join(private.pk, bob, invite=private.invite),
        lambda: lobby.join(shared.pk, bob),
        lambda: lobby.join(earlier.pk, bob),
        lambda: lobby.rematch(played.pk, bob),
    ]:
        with refused("blocked"):
            attempt()
    assert lobby.quick_play(bob, Terms("otrixx")).host == bob


def test_a_block_made_at_the_table_unseats_the_later_of_the_two(alice, bob, carol, dave):
    table = lobby.join(lobby.open_table(alice, Terms("otrixx", 3)).pk, bob)
    blocks.block(bob, alice)
    assert lobby.join(table.pk, carol).status == Status.OPEN
    assert {seat.user for seat in lobby.join(table.pk, dave).seating} == {alice, carol, dave}


def test_a_block_between_two_who_accepted_stops_the_third(alice, bob, carol):
    table = lobby.join(lobby.challenge(alice, Terms("otrixx"), ["bob", "carol"]).pk, bob)
    blocks.block(alice, bob)
    with refused("blocked"):
        lobby.join(table.pk, carol)


@pytest.mark.parametrize(("fields", "code"), [*REFUSED_ACCOUNTS, ({"kind": User.Kind.GUEST}, "guest")])
def test_a_barred_account_gets_no_seat_with_people(alice, bob, fields, code):
    table = lobby.open_table(alice, Terms("otrixx"))
    asked = lobby.challenge(alice, Terms("otrixx"), ["bob"])
    change(bob, **fields)
    for attempt in [
        lambda: lobby.open_table(bob, Terms("otrixx")),
        lambda: lobby.open_table(bob, Terms("otrixx", 3), bots=["1"]),
        lambda: lobby.challenge(bob, Terms("otrixx"), ["alice"]),
        lambda: lobby.quick_play(bob, Terms("otrixx")),
        lambda: lobby.join(table.pk, bob),
        lambda: lobby.join(asked.pk, bob),
    ]:
        with refused(code):
            attempt()


@pytest.mark.parametrize(("fields", "code"), REFUSED_ACCOUNTS)
def test_nobody_is_matched_with_a_barred_account(alice, bob, fields, code):
    played = won_match("otrixx", alice, bob)
    table = lobby.open_table(bob, Terms("otrixx"))
    change(bob, **fields)
    with refused(code):
        lobby.rematch(played.pk, bob)
    with refused("unavailable"):
        lobby.rematch(played.pk, alice)
    with refused("no_such_player" if "kind" in fields else "unavailable"):
        lobby.challenge(alice, Terms("otrixx"), ["bob"])
    with refused("table_closed"):
        lobby.join(table.pk, alice)
    assert lobby.quick_play(alice, Terms("otrixx")) != table


def test_a_guest_plays_the_computer_again_and_again(db):
    guest = make_user("guest-1", kind=User.Kind.GUEST)
    match = lobby.open_table(guest, Terms("otrixx"), bots=["1"])
    leaving.resign(match.pk, guest)
    assert lobby.rematch(match.pk, guest).status == Status.ACTIVE


def test_a_guest_starts_nothing_once_guests_are_switched_off(db):
    guest = make_user("guest-1", kind=User.Kind.GUEST)
    site = SiteSettings.load()
    site.guests_enabled = False
    site.save()
    with refused("guests_off"):
        lobby.open_table(guest, Terms("otrixx"), bots=["1"])


def test_withdrawing_clears_every_table_and_no_running_match(alice, bob):
    own = lobby.open_table(alice, Terms("otrixx"))
    joined = lobby.join(lobby.open_table(bob, Terms("otrixx", 3)).pk, alice)
    asked = lobby.challenge(bob, Terms("otrixx"), ["alice"])
    running = start_match("otrixx", [alice, bob])
    change(alice, suspended_until=FOR_GOOD)
    lobby.withdraw_all(alice)
    assert [fresh(table).end_reason for table in (own, asked)] == [EndReason.WITHDRAWN, EndReason.DECLINED]
    assert (fresh(joined).status, fresh(joined).seat_of(alice)) == (Status.OPEN, None)
    assert fresh(running).revision == running.revision
