import pytest

from games.models import EndReason, Status, Terms
from games.services import lobby
from tests.support.matches import fresh
from tests.support.refusals import refused


def kinds(user):
    return list(user.notices.values_list("kind", flat=True))


def test_a_challenge_starts_once_all_have_accepted(alice, bob, carol, dave):
    table = lobby.challenge(alice, Terms("ditic"), ["BOB", " carol ", "dave"], colour="K")
    assert [kinds(user) for user in (alice, bob, carol, dave)] == [[], *3 * [["challenge"]]]
    for user in (bob, carol):
        assert lobby.join(table.pk, user, word=user.username).status == Status.OPEN
    match = fresh(lobby.join(table.pk, dave))
    assert (match.status, match.players, match.seat("K").user) == (Status.ACTIVE, 4, alice)
    assert match.seat_of(bob).word == "bob"
    assert all(seat.word and seat.accepted for seat in match.seating)


def test_one_refusal_ends_it_and_the_others_are_told(alice, bob, carol):
    table = lobby.challenge(alice, Terms("otrixx"), ["bob", "carol"])
    table = lobby.leave(table.pk, bob)
    assert (table.status, table.end_reason) == (Status.CANCELLED, EndReason.DECLINED)
    assert kinds(alice) == ["cancelled"]
    with refused("table_closed"):
        lobby.join(table.pk, carol)


def test_its_seats_are_kept_for_those_named(alice, bob, carol):
    table = lobby.challenge(alice, Terms("otrixx", rated=False), ["bob"])
    with refused("not_challenged"):
        lobby.join(table.pk, carol, invite=table.invite)
    with refused("table_full"):
        lobby.add_bot(table.pk, alice, "1")


def test_a_private_challenge_needs_no_invite_from_those_named(alice, bob):
    table = lobby.challenge(alice, Terms("otrixx", private=True), ["bob"])
    assert lobby.join(table.pk, bob).status == Status.ACTIVE


@pytest.mark.parametrize(
    ("names", "code"),
    [
        ([], "bad_opponents"),
        (["bob", "carol", "dave", "erin"], "bad_opponents"),
        (["nobody"], "no_such_player"),
        (["bob\0"], "no_such_player"),
        (["Alice"], "own_name"),
        (["bob", "Bob"], "named_twice"),
    ],
)
def test_wrong_names_are_refused(cast, names, code):
    with refused(code):
        lobby.challenge(cast[0], Terms("otrixx"), names)
