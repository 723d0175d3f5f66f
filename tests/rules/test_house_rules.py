"""Short matches and a player's own dice. test_properties.py has what holds in all of them."""

import pytest

from games.rules import ditic, otrixx
from games.rules.house import read_faces
from games.rules.interface import RULEBOOK, BadHouseRules, HouseRules
from tests.rules.ditic_boards import EMPTY_BAG, crossings
from tests.rules.helpers import play, refusal, verbs
from tests.rules.otrixx_boards import position

TO_FIVE = HouseRules(5)


def with_dice(faces, players=2):
    return otrixx.RULES.with_house_rules(players, faces=read_faces(faces))


@pytest.mark.parametrize(("goal", "tiles", "ends"), [(1, "", True), (2, "", False), (2, "8W 4P", True)])
def test_the_goals_last_grid_wins_wherever_it_lies(goal, tiles, ends):
    state = position("WP WP", roll="W", tiles=tiles, goal=goal, faces="").apply("place c1 WP")
    assert state.ending == (("goal", ("W",)) if ends else None)


def test_a_line_made_for_an_opponent_gives_them_the_match():
    assert position("PW PW", roll="P", goal=1, faces="").apply("place c1 PW").ending == ("goal", ("P",))


def test_a_leavers_colour_wins_grids_but_not_the_match():
    state = position("GW GW", players=3, roll="G", left="G", goal=1, faces="").apply("place c1 GW")
    assert (state.tiles[0], state.ending) == ("G", None)


def test_the_other_endings_stand_in_a_short_match():
    assert position(roll="W", turns=999, tiles="8P", goal=2, faces="").apply("place a1 WP").ending == (
        "limit",
        ("P",),
    )
    assert position(roll="W", goal=1, faces="").apply("leave W").ending == ("lone", ("P",))


def test_a_five_wins_only_a_short_match():
    assert crossings("R4 R4", house=TO_FIVE).apply("step 1,1 2,1").ending == ("five", ("R",))
    assert crossings("R4 R4").apply("step 1,1 2,1").ending is None


@pytest.mark.parametrize(
    ("dice", "ending"), [("R4 .. .. R3 R1", None), ("R4 .. .. R3 R2", ("hopeless", ("R",)))]
)
def test_with_an_empty_bag_it_ends_once_nobody_can_make_a_five(dice, ending):
    assert crossings(dice, house=TO_FIVE, **EMPTY_BAG).apply("step 1,1 2,1").ending == ending


def test_chance_rolls_the_own_dice():
    state = play(with_dice("W W W P joker joker").start(2), "first W", "place e5 WP")
    assert state.chances() == (("roll P", 1), ("roll W", 3), ("roll joker", 2))
    assert refusal(state, "roll move")[0] == "impossible_outcome"
    assert verbs(state.apply("roll joker")) == {"place"}


def test_two_dice_with_the_same_action_give_two_actions():
    rules = with_dice("W P G Y flip joker / W P G Y flip flip", 4)
    state = play(
        rules.start(4), "first W", "place e5 WP", "roll G P", "place a1 GW", "roll flip flip", "flip e5"
    )
    assert state.legal() == ["flip a1"]


@pytest.mark.parametrize(
    ("players", "faces", "code"),
    [
        (2, "move move flip flip joker joker", "nothing_to_place"),
        (2, "joker joker joker joker joker joker", "nothing_to_place"),
        (4, "W W W W W W / W W W W W W", "nothing_to_place"),
        (4, "W P G Y move flip / joker joker joker joker joker joker", "only_jokers"),
        (2, "W P G move flip joker", "no_such_face"),
        (2, "W P move flip joker", "face_count"),
        (2, "W P move flip joker joker joker", "face_count"),
        (2, "W P move flip joker joker / W P move flip joker joker", "dice_count"),
        (4, "W P G Y flip joker", "dice_count"),
    ],
)
def test_dice_that_cannot_be_played_with_are_refused(players, faces, code):
    with pytest.raises(BadHouseRules, match=code):
        with_dice(faces, players)


@pytest.mark.parametrize(
    ("rules", "goal"), [(otrixx.RULES, 0), (otrixx.RULES, 3), (ditic.RULES, 2), (ditic.RULES, 6)]
)
def test_other_goals_are_refused(rules, goal):
    with pytest.raises(BadHouseRules, match="no_such_goal"):
        rules.with_house_rules(2, goal)


@pytest.mark.parametrize(
    ("players", "faces", "favoured"),
    [
        (2, "W P move flip joker joker", ""),
        (2, "W W P move flip joker", "W"),
        (3, "W P move move flip joker", "WP"),
        # Each colour has two faces, but only the first die's joker can stand for white or purple.
        (4, "W W P P joker joker / G G Y Y move flip", "WP"),
    ],
)
def test_which_colours_dice_favour(players, faces, favoured):
    assert otrixx.RULES.favoured(players, read_faces(faces)) == tuple(favoured)


def test_the_standard_dice_in_any_order_are_the_rulebooks_game():
    rules = with_dice("joker flip move move P W")
    assert (rules, rules.version, rules.house) == (otrixx.RULES, 1, RULEBOOK)
    assert rules.start(2).dump().keys().isdisjoint({"goal", "faces"})
    assert with_dice("W P move flip joker joker").version == ditic.RULES.with_house_rules(2, 5).version == 2
