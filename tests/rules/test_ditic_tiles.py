"""DiTiC: drawing and laying tiles, the dice that appear, and the action die's offers about tiles."""

import pytest

from games.rules.ditic import RULES
from games.rules.ditic.tiles import free_tiles, new_dice
from tests.rules.ditic_boards import EMPTY_BAG, crossings, holding, track
from tests.rules.helpers import facts_of, play, refusal, verbs

SQUARE = """
    RBKW RBKW
    RBKW RBKW
"""


def test_the_bag_starts_with_the_right_tiles():
    state = play(RULES.start(2), "first B", "draw")
    weights = dict(state.chances())
    assert (len(weights), sum(weights.values()), state.bag_count) == (15, 82, 82)
    rare = {event: weight for event, weight in weights.items() if weight != 6}
    assert rare == {"drawn RBKW/RWKB": 4, "drawn RBWK/RKWB": 3, "drawn RKBW/RWBK": 3}
    assert dict(play(state, "drawn RBKW/RWKB", "lay 1,0 RBKW", "draw").chances())["drawn RBKW/RWKB"] == 3


def test_a_kind_that_is_used_up_cannot_be_drawn():
    state = play(track("RBKW", bag=(0,) * 14 + (1,), bag_count=1), "draw")
    assert refusal(state, "drawn RBKW/RBWK")[0] == "impossible_outcome"


def test_a_drawn_tile_is_laid_beside_the_track_either_face_up():
    state = play(track("RBKW"), "draw", "drawn RBKW/RKBW")
    assert len(state.legal()) == 4 * 2 * 4
    assert play(state, "lay 0,-1 BWRK").undersides == {(0, -1): "RBKW"}
    assert refusal(state, "lay 1,1 RBKW") == ("not_touching", {"place": "1,1"})
    assert refusal(state, "lay 0,0 RBKW") == ("place_taken", {"place": "0,0"})
    assert refusal(state, "lay 1,0 RWKB") == ("wrong_face", {"face": "RWKB"})
    assert refusal(state, "pass")[0] == "must_lay"


@pytest.mark.parametrize(
    ("east", "south", "laid", "die"),
    [
        ("RBWK", "RKBW", "KWRB", ("K", 4)),
        ("RBWK", "RKBW", "RBKW", ("K", 3)),
        ("RBWK", "RBKW", "WRBK", ("K", 2)),
        ("BKWR", "KRBW", "BKWR", ("R", 2)),
        ("RBWK", "RBKW", "BKWR", ("B", 1)),
        ("RBKW", "RWBK", "KWRB", ("K", 1)),
        ("RBKW", "RBKW", "RBKW", None),
    ],
)
def test_the_corners_that_meet_give_a_die(east, south, laid, die):
    state = holding(track(f"RBKW {east}\n{south}"), laid)
    assert new_dice(state.view("R"), (1, 1), laid).get((1, 1)) == die
    assert play(state, f"lay 1,1 {laid}").dice.get((1, 1)) == die


def test_a_point_gives_each_colour_one_die_only():
    picture = "RBKW RBWK\nRBKW"
    state = holding(track(picture, given={(1, 1): "K"}), "RBKW")
    assert not play(state, "lay 1,1 KWRB").dice
    assert play(state, "lay 1,1 BKWR").given == {(1, 1): "KB"}


def test_a_point_gives_no_second_die_after_its_tiles_are_replaced():
    state = track("RBKW RBWK\nRKBW KWRB", roll="single", given={(1, 1): "K"})
    state = play(state, "lift 1,1", "lay 2,0 KWRB")
    assert not play(holding(state, "KWRB"), "lay 1,1 KWRB").dice


def test_the_last_die_of_a_colour_goes_to_the_first_corner_clockwise():
    nine = {(x, 9): "K2" for x in range(9)}
    state = track(
        """
        RBKW RBWK RBWK
        RKBW .... KWRB
        RBKW RKBW KWRB
        """,
        dice=nine,
    )
    assert new_dice(state._replace(dice={}), (1, 1), "KWRB")[2, 2].colour == "K"
    after = play(holding(state, "KWRB"), "lay 1,1 KWRB")
    assert (after.dice[1, 1], after.reserve("K")) == (("K", 4), 0)
    assert (2, 2) not in after.dice
    assert (2, 2) not in after.given


def test_only_a_player_with_a_die_rolls_even_if_it_has_just_appeared():
    state = holding(track("RBKW BKWR\nKRBW"), "RBKW")
    assert play(state, "lay 2,0 RBKW").to_act == "B"
    after = play(state, "lay 1,1 RBKW")
    assert list(dict(after.chances()).values()) == [1] * 6
    assert play(after, "roll none").to_act == "B"


def test_the_extra_draw_brings_no_further_roll():
    state = crossings("R2", roll="draw")
    assert state.legal() == ["draw", "pass"]
    assert play(holding(state, "RBKW"), "lay 2,0 RBKW").to_act == "B"


def test_the_extra_draw_needs_a_tile_in_the_bag():
    state = crossings("R5 R5", roll="draw", **EMPTY_BAG)
    assert refusal(state, "draw")[0] == "bag_empty"
    assert list(facts_of(state, "pass")) == ["passed_bag_empty"]


def test_which_tiles_are_free():
    state = crossings(".. ..\n.. ..", roll="flip")
    assert len(free_tiles(state)) == 7
    assert refusal(state, "flip 0,0")[0] == "tile_is_start"
    assert refusal(state, "flip 1,1")[0] == "tile_shut_in"
    assert refusal(state, "flip 3,3")[0] == "no_tile"
    burdened = crossings(".. ..\n.. W2", roll="flip")
    assert refusal(burdened, "flip 2,2") == ("tile_has_die", {"place": "2,2"})
    assert list(facts_of(crossings("R2", roll="flip"), "pass")) == ["passed_no_free_tile"]


def test_turning_a_tile_can_give_a_die():
    state = track(SQUARE, roll="turn")
    assert facts_of(state, "turn 1,1 KWRB")["die_created"] == {"colour": "K", "value": 2, "point": "1,1"}
    assert refusal(state, "turn 1,1 RBKW")[0] == "same_rotation"
    assert refusal(state, "turn 1,1 RBWK")[0] == "not_a_rotation"
    assert refusal(state, "flip 1,1") == ("not_offered", {"verb": "flip", "face": "turn"})
    assert facts_of(state, "pass") == {"declined": {"seat": "R", "face": "turn"}}


def test_a_flipped_tile_is_laid_in_its_place_in_any_rotation():
    state = play(track(SQUARE, roll="flip"), "flip 1,1")
    assert state.legal() == ["lay 1,1 RBWK", "lay 1,1 BWKR", "lay 1,1 WKRB", "lay 1,1 KRBW"]
    assert refusal(state, "lay 2,0 RBWK") == ("must_lay_in_place", {"place": "1,1"})
    after = play(state, "lay 1,1 WKRB")
    assert (after.undersides[1, 1], after.dice, after.to_act) == ("RBKW", {(1, 1): ("W", 2)}, "B")


def test_a_lifted_tile_goes_elsewhere_same_face_up():
    state = play(track("RBKW RBKW", roll="single"), "lift 1,0")
    assert refusal(state, "lay 1,0 BKWR")[0] == "must_lay_elsewhere"
    assert refusal(state, "lay 2,0 RBKW")[0] == "not_touching"
    assert refusal(state, "lay 0,1 RBWK")[0] == "wrong_face"
    after = play(state, "lay 0,1 BKWR")
    assert (after.undersides, after.to_act) == ({(0, 1): "RBWK"}, "B")


def test_a_tile_that_holds_the_track_together_can_be_turned_but_not_lifted():
    picture = """
        RBKW RBKW ....
        .... RBKW RBKW
    """
    assert track(picture, roll="single").legal() == ["lift 2,1", "pass"]
    assert refusal(track(picture, roll="single"), "lift 1,0")[0] == "tile_splits_track"
    assert "turn 1,0 BKWR" in track(picture, roll="turn").legal()


def test_any_tile_of_a_ring_can_be_lifted():
    state = track("RBKW RBKW RBKW\nRBKW .... RBKW\nRBKW RBKW RBKW", roll="single")
    assert len(state.legal()) == 7 + 1


def test_double_moves_two_different_tiles():
    state = track("RBKW RBKW RBKW RBKW\nRBKW RBKW RBKW", roll="double", dice={(1, 1): "R2"})
    state = play(state, "lift 3,0", "lay -1,0 RBKW")
    assert verbs(state) == {"lift", "pass"}
    assert refusal(state, "lift -1,0")[0] == "tile_already_moved"
    assert refusal(state, "step 1,1 2,1") == ("same_kind", {"kind": "tile"})
    assert play(state, "lift 2,1", "lay -2,0 RBKW").to_act == "B"


def test_tiles_stay_put_without_the_action_die():
    assert refusal(track(SQUARE), "lift 1,1") == ("needs_action_die", {"verb": "lift"})
    assert refusal(track(SQUARE), "lay 2,0 RBKW")[0] == "nothing_to_lay"
