import pytest

from games.computer import turns
from games.fragments.match import render_board
from games.matches import records
from games.models import ending
from games.records.writer import write
from games.services import play, verification
from tests.support.boards import can
from tests.support.matches import fresh, on_one_device, play_one, play_out, play_until, start_match
from tests.support.refusals import refused


def log_of(match):
    return list(match.events.values_list("text", flat=True))


def take_back(match, user):
    return play.take_back(match.pk, user, match.seq)


@pytest.mark.parametrize(("game", "choices"), [("otrixx", 25), ("ditic", 3)])
def test_on_one_device_each_press_undoes_one_choice_and_the_same_dice_come_again(alice, game, choices):
    match, earlier = on_one_device(alice, game, "Léa", "Papi", "Zoé"), []
    for _ in range(choices):
        earlier.append((match.seq, match.state, match.to_act))
        match = play_one(match)
    played = log_of(match)
    for before in reversed(earlier):
        match = fresh(take_back(match, alice))
        assert (match.seq, match.state, match.to_act, match.waiting_for) == (*before, alice)
    assert verification.problems(match.pk) == []
    with refused("nothing_to_take_back"):
        take_back(match, alice)
    assert "take-back" not in render_board(match, match.to_act)
    for _ in earlier:
        match = play_one(match)
    assert log_of(match) == played


@pytest.mark.parametrize("game", ["otrixx", "ditic"])
def test_against_the_computer_the_same_choice_meets_the_same_reply(alice, game):
    match = start_match(game, [alice, "1", "1"])
    match = play_until(match, lambda match: match.seq > 20 and match.waiting_for_bot)
    choice = match.events.filter(chosen=True, actor=match.colours[0]).last()
    turns.play_due()
    played, match = log_of(match), fresh(match)
    assert 'id="take-back"' in render_board(match, match.to_act)
    match = take_back(match, alice)
    assert match.seq == choice.position
    play_one(match, choice.text)
    turns.play_due()
    assert log_of(match) == played


@pytest.mark.parametrize("verb", ["flip", "draw"])
@pytest.mark.parametrize("opponent", ["Papi", "1"])
@pytest.mark.standalone
def test_it_stops_at_a_face_that_a_player_chose_to_see(alice, verb, opponent):
    match = on_one_device(alice, "ditic", "Léa", opponent)
    match = play_until(match, lambda match: can(verb)(match.state) and not match.waiting_for_bot)
    seen = play_one(match, next(action for action in match.state.legal() if action.startswith(verb)))
    match = play_until(play_one(seen), lambda match: not match.waiting_for_bot)
    match = take_back(match, alice)
    assert match.seq == seen.seq
    assert "take-back" not in render_board(match, match.to_act)
    with refused("face_seen"):
        take_back(match, alice)


def test_it_stops_at_a_tile_that_the_computer_flipped(alice):
    match = on_one_device(alice, "ditic", "Léa", "1")
    match = play_until(match, lambda match: can("flip")(match.state) and match.waiting_for_bot)
    match = play_until(play_one(match, match.state.legal()[0]), lambda match: not match.waiting_for_bot)
    with refused("face_seen"):
        take_back(match, alice)


def test_the_result_and_the_record_say_so_and_the_dice_still_verify(alice, client_for):
    match = play_out(take_back(play_one(on_one_device(alice, "otrixx", "Léa", "Papi")), alice))
    assert ending.of(match).sentence().endswith("Moves were taken back.")
    assert records.check_dice(match).verified
    text = write(records.record_of(match))
    assert "takebacks: 1\n" in text
    assert "moves were taken back" in client_for(alice).post("/records/", {"text": text}, follow=True).text


def test_pressed_twice_it_takes_back_once(alice, client_for):
    match = play_one(play_one(on_one_device(alice, "otrixx", "Léa", "Papi")))
    replies = [
        client_for(alice).post(f"/matches/{match.pk}/take-back/", {"seq": match.seq}) for _ in range(2)
    ]
    assert [reply.status_code for reply in replies] == [302, 409]
    assert fresh(match).takebacks == 1


def test_not_between_people_nor_while_the_computer_thinks_nor_after_the_end(alice, bob):
    shared = start_match("otrixx", [alice, bob, "1"])
    shared = play_until(shared, lambda match: match.seq > 9 and match.waiting_for == alice)
    assert "take-back" not in render_board(shared, shared.to_act)
    with refused("no_take_back"):
        take_back(shared, alice)
    solo = play_until(
        start_match("otrixx", [alice, "1"]), lambda match: match.seq > 5 and match.waiting_for_bot
    )
    with refused("not_your_turn"):
        take_back(solo, alice)
    solo = play_out(solo)
    with refused("match_over"):
        take_back(solo, alice)
