import pytest
from django.db import IntegrityError, transaction

from config.refusals import Conflict, Forbidden, Invalid, NotFound
from games.models import EndReason, Event, Match, Status
from games.models.append_only import AppendOnlyError
from games.rules.interface import Illegal, Unreadable
from games.services import play, verification
from tests.support.matches import fresh, play_one, play_opening, play_out, start_match, to_act
from tests.support.races import race
from tests.support.refusals import has_code

GAMES = ["otrixx", "ditic"]


def stored(match):
    match = fresh(match)
    return match.seq, match.revision, match.snapshot, match.draws, match.events.count()


@pytest.mark.parametrize(("game", "players"), [("otrixx", 2), ("otrixx", 3), ("ditic", 4)])
@pytest.mark.standalone
def test_a_match_plays_to_a_result_that_its_log_bears_out(game, players, cast):
    match = fresh(play_out(start_match(game, cast[:players])))

    assert (match.status, match.end_reason) == (Status.FINISHED, EndReason.RULES)
    assert [seat.colour for seat in match.seating if seat.place == 1] == list(match.state.ending.winners)
    assert (match.waiting_for, match.deadline) == (None, None)
    assert verification.problems(match.pk) == []


@pytest.mark.parametrize("game", GAMES)
def test_a_player_is_only_called_for_a_real_choice(game, alice, bob):
    match = start_match(game, [alice, bob])
    for _ in range(30):
        assert len(match.state.legal()) > 1
        assert match.waiting_for_id == to_act(match).pk
        match = play_one(match)


def test_a_forced_draw_is_not_a_chosen_action(alice, bob):
    match = start_match("ditic", [alice, bob])

    assert [(e.text.split()[0], e.chosen) for e in match.events.all()] == [
        ("first", False),
        ("draw", False),
        ("drawn", False),
    ]
    assert not any(seat.has_acted for seat in fresh(match).seating)


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ("flip a1", Illegal),
        ("roll joker", Illegal),
        ("leave W", type(None)),
        (" LEAVE  p ", type(None)),
        ("", Unreadable),
        ("place z0 \x00", Unreadable),
    ],
)
def test_a_bad_action_changes_nothing(action, cause, alice, bob):
    match = start_match("otrixx", [alice, bob])
    before = stored(match)

    with pytest.raises(Invalid) as refusal:
        play.act(match.pk, to_act(match), match.seq, action)

    assert isinstance(refusal.value.__cause__, cause)
    assert stored(match) == before
    assert not any(seat.has_acted for seat in fresh(match).seating)


def test_only_the_seat_to_act_may_act_and_only_on_the_current_position(alice, bob, carol):
    match = start_match("otrixx", [alice, bob])
    mover, action, before = to_act(match), match.state.legal()[0], stored(match)

    with pytest.raises(Conflict, check=has_code("not_your_turn")):
        play.act(match.pk, bob if mover == alice else alice, match.seq, action)
    with pytest.raises(Conflict, check=has_code("not_your_turn")):
        play.act_for_bot(match.pk, match.seq, action)
    with pytest.raises(Conflict, check=has_code("stale")):
        play.act(match.pk, mover, match.seq - 1, action)
    with pytest.raises(Forbidden, check=has_code("not_seated")):
        play.act(match.pk, carol, match.seq, action)
    with pytest.raises(NotFound):
        play.act(10**30, mover, match.seq, action)

    assert stored(match) == before


def test_an_outsider_cannot_tell_a_private_match_from_none(alice, bob, carol):
    match = start_match("otrixx", [alice, bob], private=True)
    with pytest.raises(NotFound):
        play.act(match.pk, carol, match.seq, "pass")


@pytest.mark.django_db(transaction=True)
def test_the_same_action_twice_at_once_is_stored_and_rolled_for_once(alice, bob):
    match = start_match("otrixx", [alice, bob])
    mover, action = to_act(match), match.state.legal()[0]

    results = race(*[lambda: play.act(match.pk, mover, match.seq, action)] * 4)

    assert [result.code for result in results if isinstance(result, Conflict)] == ["stale"] * 3
    assert list(match.events.values_list("text", flat=True)).count(action) == 1
    assert verification.problems(match.pk) == []


def test_the_log_is_append_only(alice, bob):
    match = play_opening(start_match("otrixx", [alice, bob]))
    event = match.events.first()

    for tamper in (event.save, event.delete, match.events.all().delete, lambda: match.events.update(text="")):
        with pytest.raises(AppendOnlyError):
            tamper()
    with pytest.raises(IntegrityError):
        Event.objects.create(match=match, position=0, text="first W", chosen=False, facts=[])


def test_a_locked_match_writes_only_what_has_changed(alice, bob, django_assert_num_queries):
    match = start_match("otrixx", [alice, bob])
    with transaction.atomic():
        locked = Match.find(match.pk, lock=True)
        locked.paused = True
        with django_assert_num_queries(1) as queries:
            locked.save_changes()
        assert '"paused"' in queries[0]["sql"] and '"snapshot"' not in queries[0]["sql"]
        locked.paused = False  # As it was found, but no longer as it is stored.
        locked.save_changes()
    assert not fresh(match).paused
