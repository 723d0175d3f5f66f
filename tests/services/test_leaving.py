import pytest

from config.refusals import Conflict, Forbidden
from games.models import EndReason, LeaveReason, Status
from games.services import leaving, verification
from tests.support.matches import fresh, play_one, play_opening, play_until, start_match, to_act
from tests.support.refusals import has_code


def verbs(match):
    return frozenset(event.split()[0] for event in match.state.legal())


@pytest.mark.parametrize("game", ["otrixx", "ditic"])
def test_resigning_before_everyone_has_chosen_cancels(game, cast):
    match = play_one(start_match(game, cast[:3]))

    match = leaving.resign(match.pk, cast[0])

    assert (match.status, match.end_reason) == (Status.CANCELLED, EndReason.EARLY_LEAVE)
    assert [seat.place for seat in fresh(match).seating] == [None] * 3
    assert match.finish_order is None


@pytest.mark.parametrize("out_of_turn", [False, True])
@pytest.mark.parametrize(
    ("game", "phase"),
    [
        ("otrixx", lambda match: verbs(match) == {"place"}),
        ("otrixx", lambda match: {"place", "move"} <= verbs(match)),
        ("otrixx", lambda match: match.state.barred is not None),
        ("ditic", lambda match: match.events.last().text.startswith("drawn")),
        ("ditic", lambda match: match.events.last().text.startswith("lift")),
        ("ditic", lambda match: match.events.last().text.startswith("flip")),
        ("ditic", lambda match: match.events.last().text.startswith("roll")),
        ("ditic", lambda match: {"draw", "step"} <= verbs(match)),
    ],
)
@pytest.mark.standalone
def test_three_play_on_rated_when_one_of_four_resigns(game, phase, out_of_turn, cast):
    match = play_until(play_opening(start_match(game, cast)), phase)
    acting, deadline = to_act(match), match.deadline
    leaver = next(user for user in cast if (user != acting) == out_of_turn)

    match = leaving.resign(match.pk, leaver)

    assert (match.status, match.rated) == (Status.ACTIVE, True)
    assert ((to_act(match), match.deadline) == (acting, deadline)) == out_of_turn
    for _ in range(8):
        assert to_act(match) != leaver
        match = play_one(match)
    assert verification.problems(match.pk) == []


def test_a_lone_survivor_wins_at_once(cast):
    match = play_opening(start_match("otrixx", cast))

    for user in cast[1:]:
        match = leaving.resign(match.pk, user)

    assert match.status == Status.FINISHED
    assert [seat.place for seat in fresh(match).seating] == [1, 2, 2, 2]


def test_only_a_player_still_playing_can_resign(cast):
    match = play_opening(start_match("otrixx", cast[:3]))
    leaving.resign(match.pk, cast[0])

    with pytest.raises(Conflict, check=has_code("has_left")):
        leaving.resign(match.pk, cast[0])
    with pytest.raises(Forbidden):
        leaving.resign(match.pk, cast[3])
    leaving.resign(match.pk, cast[1])
    with pytest.raises(Conflict, check=has_code("match_over")):
        leaving.resign(match.pk, cast[2])


def test_the_computer_does_not_play_on_alone(alice):
    match = play_opening(start_match("otrixx", [alice, "1", "1"]))

    match = leaving.resign(match.pk, alice)

    assert (match.status, match.end_reason) == (Status.CANCELLED, EndReason.ABANDONED)


def test_leaving_everything_frees_every_opponent(alice, bob, carol):
    begun = play_opening(start_match("otrixx", [alice, bob]))
    new = start_match("ditic", [alice, carol])
    other = start_match("ditic", [bob, carol])

    leaving.leave_all(alice, LeaveReason.REMOVED)

    assert [fresh(match).status for match in (begun, new, other)] == ["finished", "cancelled", "active"]


def test_cancelling_takes_everyone(cast):
    match = play_opening(start_match("otrixx", cast[:3]))
    leaving.offer_cancel(match.pk, cast[0])
    leaving.offer_cancel(match.pk, cast[1])
    leaving.offer_cancel(match.pk, cast[0], wants_cancel=False)
    assert leaving.offer_cancel(match.pk, cast[2]).status == Status.ACTIVE

    match = leaving.offer_cancel(match.pk, cast[0])

    assert (match.status, match.end_reason) == (Status.CANCELLED, EndReason.AGREED)


def test_an_offer_to_cancel_survives_its_makers_move_but_not_the_opponents(alice, bob):
    match = play_opening(start_match("ditic", [alice, bob]))
    maker = to_act(match)
    match = play_until(leaving.offer_cancel(match.pk, maker), lambda match: to_act(match) != maker)
    assert fresh(match).seat_of(maker).wants_cancel

    match = play_one(match)

    assert not fresh(match).seat_of(maker).wants_cancel
