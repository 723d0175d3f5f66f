"""DiTiC: moving, merging, capturing and protecting dice."""

from itertools import product

import pytest

from tests.rules.ditic_boards import EMPTY_BAG, crossings, targets
from tests.rules.helpers import facts_of, play, refusal, verbs


@pytest.mark.parametrize(("value", "count"), [(1, 8), (2, 8), (3, 4), (4, 4), (5, 4)])
def test_only_small_dice_move_diagonally(value, count):
    state = crossings(
        f"""
        .. .. ..
        .. R{value} ..
        .. .. ..
        """
    )
    assert len(targets(state, "2,2")) == count
    assert targets(state, "2,2") >= {"2,1", "1,2", "3,2", "2,3"}


def test_a_step_needs_ones_own_die_and_a_crossing_and_ends_the_turn():
    state = crossings("R4 .. B2")
    assert refusal(state, "step 1,1 1,0") == ("not_a_crossing", {"point": "1,0"})
    assert refusal(state, "step 3,1 2,1") == ("not_your_die", {"point": "3,1", "colour": "B"})
    assert refusal(state, "step 2,1 1,1")[0] == "no_die"
    assert refusal(state, "step 1,1 3,1")[0] == "out_of_reach"
    assert play(state, "step 1,1 2,1").to_act == "B"


def test_a_three_jumps_any_die_but_not_diagonally():
    state = crossings(
        """
        R3 W5 ..
        .. R2 ..
        .. .. ..
        """
    )
    assert targets(state, "1,1") == {"3,1", "1,2"}
    assert refusal(state, "step 1,1 1,3")[0] == "nothing_to_jump"
    assert play(state, "step 1,1 3,1").dice[2, 1] == ("W", 5)
    assert list(facts_of(state, "step 1,1 3,1")) == ["jumped"]


def test_a_jump_can_merge_or_capture():
    assert play(crossings("R3 B5 R3"), "step 1,1 3,1").values("R") == (4,)
    assert play(crossings("R3 R5 B2"), "step 1,1 3,1").values("B") == ()


@pytest.mark.parametrize(("value", "other"), list(product(range(1, 6), repeat=2)))
def test_merging_and_capturing(value, other):
    own, theirs = crossings(f"R{value} R{other}"), crossings(f"R{value} K{other}")
    if value == other or {value, other} == {1, 3}:
        after = play(own, "step 1,1 2,1")
        assert (after.dice, after.reserve("R")) == ({(2, 1): ("R", max(value, other) + 1)}, 9)
    else:
        assert refusal(own, "step 1,1 2,1") == ("cannot_merge", {"value": value, "other": other})
    if other in {1: [], 2: [1], 3: [1, 2], 4: [1, 2], 5: [1, 2, 3]}[value]:
        after = play(theirs, "step 1,1 2,1")
        assert (after.dice, after.reserve("K")) == ({(2, 1): ("R", value)}, 10)
    else:
        assert refusal(theirs, "step 1,1 2,1") == ("cannot_capture", {"value": value, "other": other})


@pytest.mark.parametrize(
    ("beside", "diagonal", "protector"),
    [
        ("B4", "..", "3,1"),
        ("B5", "..", "3,1"),
        ("..", "B5", "3,2"),
        ("..", "B4", None),
        ("B3", "..", None),
        ("K5", "K5", None),
    ],
)
def test_protection(beside, diagonal, protector):
    state = crossings(
        f"""
        R5 B2 {beside}
        .. .. {diagonal}
        """
    )
    if protector:
        code, params = refusal(state, "step 1,1 2,1")
        assert (code, params["value"], params["protector"]) == ("protected", 2, protector)
    else:
        assert facts_of(state, "step 1,1 2,1")["captured"]["other_colour"] == "B"


def test_one_free_move_of_a_one_comes_before_the_turn():
    state = crossings("R1 .. .. R1 .. R2")
    assert refusal(state, "free 6,1 5,1") == ("free_needs_one", {"value": 2})
    after = play(state, "free 1,1 2,1")
    assert verbs(after) == {"step", "draw"}
    assert refusal(after, "free 4,1 3,1")[0] == "free_move_over"
    assert play(after, "step 2,1 3,1").to_act == "B"


def test_a_free_move_may_merge_and_the_result_may_step():
    state = play(crossings("R1 R3 R4"), "free 1,1 2,1", "step 2,1 3,1")
    assert state.values("R") == (5,)


def test_a_player_passes_only_with_no_step_and_no_tile():
    assert refusal(crossings("R2 B5 B5"), "pass")[0] == "cannot_pass"
    state = crossings("R2 B5 B5", **EMPTY_BAG)
    assert state.legal() == ["pass"]
    assert list(facts_of(state, "pass")) == ["passed_stuck"]


def test_single_moves_ones_own_die_once():
    state = crossings("R1 .. B2", roll="single")
    assert refusal(state, "step 3,1 2,1")[0] == "not_your_die"
    assert refusal(state, "free 1,1 2,1")[0] == "free_move_over"
    assert play(state, "step 1,1 2,1").to_act == "B"
    assert list(facts_of(crossings("R2", roll="single"), "pass")) == ["passed_nothing_to_move"]


def test_double_may_first_move_an_opponents_die_to_an_empty_crossing():
    state = crossings("R3 .. W2 W2 .. B3 R1 ..", roll="double")
    assert refusal(state, "step 3,1 4,1")[0] == "opponent_needs_empty"
    assert targets(state, "6,1") == {"5,1", "8,1"}
    after = play(state, "step 3,1 2,1")
    assert refusal(after, "step 4,1 5,1")[0] == "not_your_die"
    assert refusal(after, "lift 8,0") == ("same_kind", {"kind": "die"})
    assert play(after, "step 1,1 2,1").values("W") == (2,)


def test_a_die_merged_by_the_first_action_has_moved_but_can_be_merged_with():
    state = play(crossings("R2 R2 R3", roll="double"), "step 1,1 2,1")
    assert refusal(state, "step 2,1 3,1")[0] == "die_already_moved"
    assert play(state, "step 3,1 2,1").values("R") == (4,)


def test_either_action_of_double_can_be_declined():
    state = crossings("R2 .. R3", roll="double")
    assert play(state, "pass").to_act == "B"
    assert play(state, "step 1,1 2,1", "pass").to_act == "B"
