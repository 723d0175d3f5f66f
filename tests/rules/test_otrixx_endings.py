"""Otrixx: winning grids, winning the match, and leaving it."""

import pytest

from games.rules.interface import places
from games.rules.otrixx import RULES
from tests.rules.helpers import facts_of, play, refusal
from tests.rules.otrixx_boards import full_grid, position

EIGHT_TILES = "0W 1P 2W 3W 4P 5P 6P 7W"


@pytest.mark.parametrize(
    ("roll", "action"), [("P", "place c1 PW"), ("move", "move d1 c1"), ("flip", "flip c3")]
)
def test_a_line_wins_the_grid_for_its_colour_whoever_acted(roll, action):
    state = position(
        """
        PW PW .. | PW
        .. PW WP |
        .. .. WP |
        """,
        turn="W",
        roll=roll,
    )
    after = play(state, action)
    assert after.tiles[0] == "P"
    assert set(after.tokens()) <= {"d1"}
    assert after.in_pot("WP") == 30 - len(after.tokens())
    assert facts_of(state, action)["grid_won"]["returned"] == (5 if roll == "flip" else 6)


def test_a_line_across_two_grids_wins_nothing():
    assert not play(position(".. WP WP | ..", roll="W"), "place d1 WP").won


def test_a_token_does_not_line_up_with_the_cell_it_left():
    assert not play(position("WP WP ..", roll="move"), "move b1 c1").won


def test_a_full_grid_without_a_line_stays_open():
    state = full_grid(0, "", roll="flip")
    assert not state.won
    assert play(state, "flip b1").tiles[0] == "W"


def test_three_tiles_in_a_line_win():
    state = play(position("WP WP", roll="W", turn="P", tiles="4W 8W"), "place c1 WP")
    assert (state.ending, state.to_act, state.legal()) == (("line", ("W",)), None, [])
    assert refusal(state, "leave P")[0] == "match_over"


def test_any_three_tiles_win_only_with_four_players():
    assert not play(position("WP WP", players=3, roll="W", tiles="1W 5W"), "place c1 WP").ending
    state = play(position("WP WP", players=4, roll="W flip", tiles="1W 5W"), "place c1 WP")
    assert state.ending == ("three", ("W",))


def test_five_tiles_are_a_sure_majority_of_two_players():
    assert not play(position("WP WP", roll="W", tiles="1W 5W 6W"), "place c1 WP").ending
    assert play(position("WP WP", roll="W", tiles="1W 5W 6W 8W"), "place c1 WP").ending == (
        "majority",
        ("W",),
    )


def test_anothers_tile_can_make_a_majority_sure():
    state = position("GP GP", players=3, roll="G", tiles="1W 2W 3W 8W 4P 5P 6G")
    assert play(state, "place c1 GP").ending == ("majority", ("W",))


def test_among_equals_the_first_to_reach_the_score_wins():
    state = position("WP WP", players=3, roll="W", tiles="2W 7W 1G 3G 4P 5P 6P 8G")
    assert (state.leader(), state.tie_break_leader()) == ("P", "P")
    assert play(state, "place c1 WP").ending == ("all_won", ("P",))


def test_a_clear_leader_needs_no_tie_break():
    state = position(tiles="0W 1P 2P")
    assert (state.leader(), state.tie_break_leader()) == ("P", None)


def test_a_board_that_stays_full_is_decided_by_tile_count():
    state = play(full_grid(8, EIGHT_TILES, roll="move", full=8), "pass")
    assert (state.ending, state.full_turns_left) == (None, 1)
    assert play(state, "roll W", "pass").ending == ("full", ("P",))


def test_an_empty_cell_resets_the_full_board_turns():
    assert play(position(roll="move", full=9), "pass").full_turns == 0


def test_the_thousandth_turn_ends_the_match_with_a_shared_win_if_nobody_has_a_tile():
    assert not play(position(roll="move", turns=998), "pass").ending
    assert play(position(roll="move", turns=999), "pass").ending == ("limit", ("W", "P"))


def test_the_last_turn_still_has_both_its_actions():
    state = play(position("WP", players=4, roll="G flip", turns=999, left="Y"), "flip a1")
    assert not state.ending
    assert play(state, "place e5 GW").ending == ("limit", ("W", "P", "G"))


def test_a_lone_seat_wins():
    assert play(position(roll="W", tiles="0P"), "leave P").ending == ("lone", ("W",))


def test_leaving_out_of_turn_changes_nothing_else():
    state = position("PW", players=3, roll="flip")
    after = play(state, "leave P")
    assert after == state._replace(left=("P",))
    assert play(after, "flip a1").seat == "G"


def test_leaving_between_two_actions_ends_the_turn_and_counts_it():
    state = play(position("WP", players=4, roll="G flip", turns=9), "place e5 GW", "leave W")
    assert (state.to_act, state.seat, state.turns, state.barred) == ("chance", "P", 10, None)
    assert "e5" in state.tokens()


def test_the_next_seat_opens_if_the_starter_leaves():
    state = play(RULES.start(4), "first G", "leave Y", "leave G")
    assert (state.to_act, state.turns) == ("W", 0)
    assert {event[-2] for event in state.legal()} == {"W"}


def test_a_leavers_colour_wins_grids_but_not_the_match():
    state = play(position("GP GP", players=3, roll="G", tiles="1G 2G", left="G"), "place c1 GP")
    assert (state.tiles[:3], state.ending, state.leader()) == (("G", "G", "G"), None, None)


def test_leaving_can_make_anothers_majority_sure():
    state = position(players=3, roll="W", tiles="0W 1W 5W 2P 3P 4P 7P")
    assert play(state, "leave P").ending == ("majority", ("W",))


def test_a_turn_ended_by_leaving_counts_towards_the_turn_limit():
    state = position(players=3, roll="W", tiles="0W 1G", turns=999)
    assert play(state, "leave W").ending == ("limit", ("G",))
    assert not play(state, "leave P").ending


def test_leavers_count_towards_the_turns_on_a_full_board():
    state = full_grid(8, EIGHT_TILES, roll="move")._replace(seats=("W", "P", "G"), full_turns=13)
    after = play(state, "leave G", "pass")
    assert not after.ending
    assert play(after, "roll move", "pass").ending.reason == "full"


def test_who_may_leave_and_when():
    assert refusal(position(players=3), "leave W")[0] == "chance_to_act"
    assert refusal(position(roll="W"), "leave G") == ("no_such_seat", {"seat": "G"})
    assert refusal(position(players=3, roll="W", left="G"), "leave G") == ("already_left", {"seat": "G"})


def test_places_rank_winners_then_others_then_leavers():
    assert places("WPGY", "P", "W") == {"P": 1, "G": 2, "Y": 2, "W": 3}
    assert places("WPG", "PG", "W") == {"P": 1, "G": 1, "W": 2}
