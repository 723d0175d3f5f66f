"""Otrixx: the material, the opening, and what the dice allow."""

import pytest

from games.rules.otrixx import RULES
from tests.rules.helpers import facts_of, play, refusal, verbs
from tests.rules.otrixx_boards import full_grid, position

NO_GREEN_LEFT = """
    GW WG .. | GW WG .. | GW WG ..
    GP PG .. | GP PG .. | GP PG ..
    .. .. .. | .. .. .. | .. .. ..
    ---------+----------+---------
    GY YG .. | GY YG .. | GY YG ..
"""


@pytest.mark.parametrize(("players", "tokens"), [(2, 30), (3, 18), (4, 36)])
def test_the_pot_starts_with_the_right_tokens(players, tokens):
    assert sum(RULES.start(players).pot) == tokens


def test_the_dice_have_the_right_faces():
    two = {"roll P": 1, "roll W": 1, "roll flip": 1, "roll joker": 1, "roll move": 2}
    assert dict(position().chances()) == two
    assert dict(position(players=3).chances()) == two | {"roll G": 1, "roll move": 1}
    four = dict(position(players=4).chances())
    assert list(four.values()) == [1] * 36
    assert "roll move flip" in four
    assert refusal(position(players=4), "roll flip")[0] == "impossible_outcome"
    assert refusal(position(), "roll G")[0] == "impossible_outcome"


def test_the_starter_places_their_own_colour_without_rolling():
    state = play(RULES.start(3), "first P")
    assert {event[-2:] for event in state.legal()} == {"PW", "PG"}
    assert refusal(state, "place e5 WP") == ("must_open", {"colour": "P"})
    after = play(state, "place e5 PG")
    assert (after.to_act, after.seat, after.turns) == ("chance", "G", 1)


def test_players_and_chance_wait_for_each_other():
    assert refusal(position(), "place e5 WP")[0] == "chance_to_act"
    assert refusal(position(roll="W"), "roll P") == ("player_to_act", {"seat": "W"})


def test_a_colour_is_placed_whoever_rolled_it():
    state = position("WP", turn="W", roll="P")
    assert play(state, "place b1 PW").tokens() == {"a1": "WP", "b1": "PW"}
    assert refusal(state, "place b1 WP") == ("colour_not_rolled", {"colour": "W", "faces": ["P"]})
    assert refusal(state, "place a1 PW") == ("cell_taken", {"cell": "a1"})
    assert refusal(state, "place b1 PG") == ("not_in_pot", {"up": "P", "down": "G"})
    assert refusal(state, "flip a1") == ("action_not_rolled", {"verb": "flip", "faces": ["P"]})
    assert refusal(state, "pass")[0] == "cannot_pass"


def test_a_token_moves_to_an_empty_neighbour_in_any_open_grid():
    state = position(
        """
        .. .. .. | ..
        .. WP .. | ..
        .. .. PW | ..
        """,
        roll="move",
        tiles="1W",
    )
    assert {event[-2:] for event in state.legal() if "move c3" in event} == {"c2", "b3", "b4", "c4", "d4"}
    assert refusal(state, "move c3 d3") == ("grid_closed", {"cell": "d3"})
    assert refusal(state, "move c3 b2") == ("cell_taken", {"cell": "b2"})
    assert refusal(state, "move c3 c5") == ("not_neighbour", {"origin": "c3", "cell": "c5"})
    assert refusal(state, "move a1 a2") == ("no_token", {"cell": "a1"})


def test_a_move_does_not_wrap_round_the_edge():
    assert refusal(position("..\nWP", roll="move"), "move a2 i1")[0] == "not_neighbour"


def test_any_token_can_be_flipped():
    state = position("PW", roll="flip")
    assert play(state, "flip a1").tokens() == {"a1": "WP"}
    assert facts_of(state, "flip a1") == {"flipped": {"seat": "W", "cell": "a1", "up": "W", "down": "P"}}


def test_the_joker_does_what_the_other_faces_of_its_own_die_allow():
    assert verbs(position("WP", roll="joker")) == {"place", "move", "flip"}
    assert verbs(position("WP", players=4, roll="joker W")) == {"place", "move"}
    assert verbs(position("WP", players=4, roll="W joker")) == {"place", "flip"}


@pytest.mark.parametrize(
    ("state", "reason"),
    [
        (position(roll="move"), "passed_nothing_to_move"),
        (position(roll="flip"), "passed_nothing_to_flip"),
        (position(NO_GREEN_LEFT, players=4, roll="W W"), "passed_same_colour"),
        (position("GW WG .. " * 3 + "\n" + "GP PG .. " * 3, players=3, roll="G"), "passed_pot_empty"),
        (full_grid(8, "0W 1P 2W 3W 4P 5P 6P 7W", roll="W"), "passed_board_full"),
        (position(players=4, roll="move flip"), "passed_nothing_possible"),
    ],
)
def test_a_pass_is_forced_and_ends_the_turn(state, reason):
    assert state.legal() == ["pass"]
    assert list(facts_of(state, "pass")) == [reason]
    assert play(state, "pass").seat == "P"


def test_two_colours_give_one_placement_of_either():
    state = position(players=4, roll="G Y")
    assert {event[-2] for event in state.legal()} == {"G", "Y"}
    assert play(state, "place a1 YW").seat == "P"


def test_the_same_colour_twice_allows_nothing():
    assert refusal(position(players=4, roll="G G"), "place a1 GW") == ("same_colour_twice", {"colour": "G"})


def test_a_joker_used_as_a_colour_still_gives_two_actions():
    state = play(position(players=4, roll="G joker"), "place a1 GW", "place a2 GW")
    assert (len(state.tokens()), state.seat) == (2, "P")


@pytest.mark.parametrize(
    ("roll", "first", "second"),
    [
        ("G flip", "place c1 GW", "flip c1"),
        ("move flip", "move a1 a2", "flip a2"),
        ("move flip", "flip a1", "move a1 a2"),
    ],
)
def test_the_second_action_needs_another_token(roll, first, second):
    state = play(position("WP YG", players=4, roll=roll), first)
    assert refusal(state, second) == ("token_barred", {"cell": second.split()[1]})
    assert any(event.split()[1] == "b1" for event in state.legal())


def test_the_die_left_over_is_the_one_that_was_not_needed():
    state = position("WP", players=4, roll="G joker")
    assert play(state, "place e5 YW").faces == ("G",)
    assert play(state, "flip a1").faces == ("G",)
    assert play(state, "place e5 GW").faces == ("G", "joker")


def test_when_both_dice_allowed_the_first_action_either_is_left_over():
    state = position("WP", players=4, roll="joker joker")
    assert verbs(play(state, "place e5 GW")) == {"place", "move", "flip"}
    assert play(state, "place e5 GW", "flip a1").seat == "P"


def test_the_other_die_is_used_when_the_pot_lacks_a_colour():
    assert {event[-2] for event in position(NO_GREEN_LEFT, players=4, roll="G Y").legal()} == {"Y"}
    assert play(position(NO_GREEN_LEFT, players=4, roll="G flip"), "flip a1").legal() == ["pass"]


def test_the_second_action_sees_the_pot_as_the_first_left_it():
    picture = """
        GW WG GW | .. WG .. | GW WG ..
        GP PG .. | GP PG .. | GP PG ..
        .. .. .. | .. .. .. | .. .. ..
        ---------+----------+---------
        GY YG .. | GY YG .. | GY YG ..
    """
    state = position(picture, players=4, roll="G flip")
    assert verbs(state) == {"flip"}
    after = play(state, "flip b1")
    assert (after.tiles[0], after.barred, verbs(after)) == ("G", None, {"place"})
