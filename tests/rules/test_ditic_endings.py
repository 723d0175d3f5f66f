"""DiTiC: how a match ends, leaving it, and what stays hidden until then."""

import json

import pytest

from games.rules.ditic import RULES
from games.rules.ditic.dice import can_make
from games.rules.interface import Illegal
from tests.rules.ditic_boards import EMPTY_BAG, crossings, holding, track
from tests.rules.helpers import facts_of, play, refusal

SQUARE = "RBKW RBKW\nRBKW KWRB"


def test_a_six_wins_at_once_even_as_the_first_of_two_actions():
    state = play(crossings("R5 R5", roll="double"), "step 1,1 2,1")
    assert (state.ending, state.legal()) == (("six", ("R",)), [])
    assert refusal(state, "pass")[0] == "match_over"


@pytest.mark.parametrize(
    ("values", "possible"),
    [
        ((5, 5), True),
        ((5, 4, 3, 2, 2), True),
        ((5, 4, 3, 1), True),
        ((3, 3, 3, 3, 1, 1, 1, 1), True),
        ((5, 4, 2, 1, 1, 1), True),
        ((5, 4, 3, 2), False),
        ((5, 4, 2, 1, 1), False),
        ((5,), False),
    ],
)
def test_which_dice_could_make_a_six(values, possible):
    assert can_make(6, values) == possible


def test_the_highest_dice_win_when_the_bag_is_empty_and_no_six_is_possible():
    assert not play(crossings("R4 .. B5 B5", **EMPTY_BAG), "step 1,1 2,1").ending
    assert not play(crossings("R4 .. B5"), "step 1,1 2,1").ending
    assert play(crossings("R4 .. B5 K5 K5", **EMPTY_BAG), "step 1,1 2,1").ending == ("hopeless", ("B",))


@pytest.mark.parametrize(
    ("dice", "winners"),
    [("R2 .. R4 B4 B3", "B"), ("R2 .. R4 B4", "R"), ("R2 .. B2", "RB"), ("R4 .. B3 B3 B3", "R")],
)
def test_dice_are_compared_from_high_to_low(dice, winners):
    assert play(crossings(dice, **EMPTY_BAG), "step 1,1 2,1").ending.winners == tuple(winners)


def test_twenty_quiet_turns_a_seat_end_the_match_leavers_included():
    assert play(crossings("R2 ..", quiet_turns=39), "step 1,1 2,1").ending == ("quiet", ("R",))
    three = crossings("R2 ..", players=3, left=("K",), quiet_turns=39)
    assert play(three, "step 1,1 2,1").quiet_turns_left == 20


@pytest.mark.parametrize(
    ("dice", "events"),
    [
        ("R2 R2", ["step 1,1 2,1"]),
        ("R2 W1", ["step 1,1 2,1"]),
        ("R1 R1", ["free 1,1 2,1", "step 2,1 1,1"]),
        ("R2 ..", ["draw", "drawn RBKW/RBWK", "lay 3,0 RBKW", "roll none"]),
    ],
)
def test_a_merge_a_capture_or_a_new_tile_resets_the_quiet_turns(dice, events):
    state = play(crossings(dice, quiet_turns=39), *events)
    assert (state.ending, state.quiet_turns) == (None, 0)


def test_a_leavers_drawn_tile_goes_back_into_the_bag():
    state = track(SQUARE, players=3)
    held = holding(state, "RBKW")
    after = play(held, "leave R")
    assert (after.bag, after.bag_count, after.to_act, after.quiet_turns) == (state.bag, 82, "B", 1)
    assert facts_of(held, "leave R") == {"left": {"seat": "R"}, "tile_back_in_bag": {}}


def test_the_match_goes_on_when_a_leaver_returns_the_last_tile_to_the_bag():
    state = track(SQUARE, players=3, bag=(1,) + (0,) * 14, bag_count=1)
    assert not play(holding(state, "RBKW"), "leave R").ending


@pytest.mark.parametrize(("roll", "action"), [("flip", "flip 1,1"), ("single", "lift 1,1")])
def test_a_leavers_lifted_or_flipped_tile_lies_as_before_and_gives_no_die(roll, action):
    state = track(SQUARE, players=3, roll=roll)
    after = play(state, action, "leave R")
    assert (after.track, after.undersides, after.crossings) == (state.track, state.undersides, {(1, 1)})
    assert (after.dice, after.hand, after.to_act) == ({}, None, "B")


def test_leaving_out_of_turn_leaves_the_tile_in_hand():
    state = holding(track("RBKW", players=3), "RBKW")
    assert play(state, "leave B") == state._replace(left=("B",))
    assert play(state, "leave B", "lay 1,0 RBKW").to_act == "K"


def test_the_last_seat_wins_and_its_tile_in_hand_goes_back():
    state = track(SQUARE, roll="single")
    after = play(state, "lift 1,1", "leave B")
    assert (after.ending, after.track) == (("lone", ("R",)), state.track)


def test_a_merge_before_leaving_still_resets_the_quiet_turns():
    state = crossings("R1 R1 K2", players=3, quiet_turns=59)
    assert play(state, "leave R").ending == ("quiet", ("K",))
    assert play(state, "free 1,1 2,1", "leave R").quiet_turns == 0


def test_a_leavers_dice_stay_but_do_not_count_towards_a_possible_six():
    state = play(crossings("R2 .. B5 B5", players=3, **EMPTY_BAG), "leave B")
    assert (state.ending, state.values("B")) == (None, (5, 5))
    assert play(state, "step 1,1 2,1").ending == ("hopeless", ("R",))


def test_nobody_leaves_while_chance_acts():
    assert refusal(play(track("RBKW"), "draw"), "leave B")[0] == "chance_to_act"


def test_only_the_drawer_sees_a_tile_and_only_until_it_is_laid():
    events = ["first R", "draw", "drawn RBKW/RWKB", "lay 1,0 RBKW", "draw", "drawn RBWK/RKWB", "leave K"]
    state = play(RULES.start(3), *events)
    hidden = ["first R", "draw", "drawn", "lay 1,0 RBKW", "draw", "drawn", "leave K"]
    assert RULES.redact(events, state, "B") == [*hidden[:5], "drawn RBWK/RKWB", "leave K"]
    assert state.view("B").legal() == state.legal()
    for other in ("R", "K", None):
        assert RULES.redact(events, state, other) == hidden
        seen = state.view(other)
        assert seen.legal() == []
        assert not any(face in repr(seen) + json.dumps(seen.describe()) for face in ("RWKB", "RBWK", "RKWB"))
    assert RULES.redact(events, play(state, "lay 2,0 RBWK"), "B") == hidden
    assert RULES.redact(events, play(state, "leave R"), None) == events


def test_lifting_a_tile_shows_nobody_its_underside():
    assert "RBWK" not in repr(play(track("RBKW RBKW", roll="single"), "lift 1,0").view("R"))


def test_a_view_cannot_look_under_a_tile_or_into_the_bag_or_be_stored():
    view = track(SQUARE, roll="flip").view("R")
    assert "flip 1,1" in view.legal()
    with pytest.raises(Illegal, match="hidden"):
        view.apply("flip 1,1")
    assert refusal(play(track(SQUARE).view("R"), "draw"), "drawn RBKW/RBWK")[0] == "hidden"
    with pytest.raises(ValueError, match="view"):
        view.dump()
