import json
import re

import pytest

from games.fragments.match import render_board
from games.rules.interface import CHANCE
from tests.support.boards import can, match_after, match_at, positions
from tests.support.matches import start_match, to_act

pytestmark = pytest.mark.standalone


def steps(match, colour):
    return json.loads(re.search(r"data-steps='([^']+)'", render_board(match, colour))[1])


def test_each_action_since_the_viewers_turn_is_a_step_with_its_dice(cast):
    events = "first W;place e5 WP;roll G G;pass;roll W flip;place a1 WG;flip e5;roll P G;place b1 GP;roll W P"
    match = match_after("otrixx", cast, events.split(";"))
    both = ["o-die-W", "o-die-flip"]
    assert steps(match, "W") == [
        [3, "P", ["o-die-G", "o-die-G"]],
        [5, "G", both],
        [6, "G", both],
        [8, "Y", ["o-die-P", "o-die-G"]],
    ]
    assert steps(match, "Y") == []


@pytest.mark.parametrize("name", ["otrixx-4p-line-1", "ditic-4p-six-1"])
def test_an_ended_match_has_all_that_each_player_missed(cast, name):
    match = match_at(name, cast)
    choices = list(match.events.filter(chosen=True))
    for colour in set(match.colours) - set(match.state.left):
        last_own = max(event.position for event in choices if event.actor == colour)
        missed = {event.position for event in choices if event.position > last_own}
        assert missed <= {position for position, _, _ in steps(match, colour)}, colour


def test_a_player_whose_time_ran_out_is_shown_the_turn_before(alice, bob):
    events = "first W;place e5 WP;roll W;place a1 WP;roll W;leave W"
    match = match_after("otrixx", [alice, bob], events.split(";"))
    assert steps(match, "W") == [[3, "P", ["o-die-W"]]]


def test_a_tile_drawn_for_the_seat_to_act_is_no_step(alice, bob):
    events = "first R;draw;drawn RBKW/RKBW;lay 1,0 RBKW"
    match = match_after("ditic", [alice, bob], events.split(";"))
    assert match.state.hand
    assert steps(match, "B")[-1] == [3, "R", []]
    assert steps(match, "R") == []


def test_a_roll_of_nothing_is_shown_to_the_player_who_rolled_it(cast):
    events = [event for _, event, _ in positions("ditic-2p-six-1")]
    at = events.index("roll none")
    match = match_after("ditic", cast[:2], events[: at + 1])
    roller = match.replay(at).seat
    assert steps(match, roller) == [[at, roller, ["a-none"]]]


@pytest.mark.parametrize("name", ["otrixx-4p-line-1", "ditic-4p-six-1"])
def test_pictures_show_the_board_before_and_after_each_recent_action(client, cast, name):
    match = match_at(name, cast, lambda state: state.turns > 30)
    board, start = match.catalog_game.board, steps(match, match.to_act)[0][0]
    pictures = client.get(f"{match.get_absolute_url()}pictures/", {"start": start}).json()
    assert pictures.pop("start") == list(board.picture(match.replay(start).view(None)))
    moments = list(enumerate(positions(name)))[start : match.seq]
    assert pictures == {
        str(n): list(board.picture(after.view(None), before.facts(event, after)))
        for n, (before, event, after) in moments
        if before.to_act != CHANCE and event not in ("draw", "pass")
    }


@pytest.mark.parametrize("start", ["0", "-3", "x", "", "99999"])
def test_any_start_gives_at_most_the_last_round(client, cast, start):
    match = match_at("ditic-2p-six-1", cast)
    reply = client.get(f"{match.get_absolute_url()}pictures/", {"start": start})
    assert reply.status_code == 200
    assert len(reply.json()) <= 21


def test_only_a_players_own_live_clock_stops_playback(cast):
    live = start_match("otrixx", cast[:2], clock="5+10")
    slow = match_at("otrixx-2p-line-1", cast, can("move"))
    timed = {
        (match, seat.user): "data-timed" in render_board(match, seat.colour)
        for match in (live, slow)
        for seat in match.seating
    }
    assert [key for key, value in timed.items() if value] == [(live, to_act(live))]
