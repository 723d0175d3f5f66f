"""The puzzles that ship."""

import json
import re
from collections import Counter
from functools import cache

import pytest

from games import wording
from games.bots.reasons import played
from games.bots.training.puzzles import MINED
from games.bots.training.puzzles.miner import mining_of
from games.catalog import GAMES
from games.puzzles import collection
from games.rules.ditic.dice import protectors
from games.rules.ditic.grid import sides
from games.rules.ditic.material import CAPTURES_UP_TO

pytestmark = pytest.mark.standalone

each_game = pytest.mark.parametrize("game", MINED)


@cache
def shipped(game):
    """Each puzzle with its position. An illegal event raises here."""
    puzzles = [collection.get(game, number + 1) for number in range(collection.count(game))]
    return [
        (each, played(GAMES[game].rules(each.rules).start(each.players), each.events)) for each in puzzles
    ]


def wins(state):
    """Every way to win this turn without luck."""
    found = []
    for action in state.legal():
        # Only tiles can follow a lift, and they end no match while the bag has tiles and turns are left.
        if action.startswith("lift") and state.bag_count and state.quiet_turns_left > 1:
            continue
        after = state.apply(action)
        if after.ending and after.ending.winners == (state.to_act,):
            found.append([action])
        elif after.to_act == state.to_act:
            found += [[action, *rest] for rest in wins(after)]
    return sorted(found)


@each_game
def test_there_are_enough_of_each_kind_from_easy_to_hard(game):
    puzzles = [puzzle for puzzle, _ in shipped(game)]
    assert len(puzzles) >= 200
    assert Counter(puzzle.kind for puzzle in puzzles[:200]) == mining_of(GAMES[game]).counts
    # Later ones may have been appended.
    difficulties = [puzzle.difficulty for puzzle in puzzles[:200]]
    assert difficulties == sorted(difficulties)
    assert {puzzle.difficulty for puzzle in puzzles} == {1, 2, 3}


@each_game
def test_each_is_a_new_position_with_a_real_choice(game):
    boards = set()
    for puzzle, state in shipped(game):
        assert state.to_act in state.seats
        assert not state.left
        assert set(puzzle.answers) <= set(state.legal())
        assert 0 < 4 * len(puzzle.answers) <= len(state.legal())
        boards.add(json.dumps(state.view(state.to_act).describe() | {"turns": 0}, sort_keys=True))
    assert len(boards) == collection.count(game)


@each_game
def test_a_win_lists_every_way_to_win_and_other_puzzles_have_none(game):
    for puzzle, state in shipped(game):
        assert wins(state) == (sorted(puzzle.lines) if puzzle.kind == "win" else [])


def test_a_best_move_is_one_whole_action():
    for puzzle, _ in shipped("otrixx"):
        if puzzle.kind == "best":
            assert puzzle.lines == [[answer] for answer in puzzle.answers]
            assert "pass" not in puzzle.answers


def way_between(state, colour, value):
    """The steps from one of two dice to the other, or 99."""
    start, end = (at for at, die in state.dice.items() if die == (colour, value))
    prey = {
        at for at, die in state.dice.items() if die.colour != colour and die.value <= CAPTURES_UP_TO[value]
    }
    free = state.crossings - set(state.dice) | {at for at in prey if not protectors(state.dice, at)} | {end}
    reached = {start}
    for steps in range(1, len(free) + 1):
        reached |= {side for at in reached for side in sides(at)} & free
        if end in reached:
            return steps
    return 99


def is_reached(goal, start, before, after):
    """As a player would read the task: from the dice alone, and without the miner's reasons."""
    code, params = goal
    colour, value = params.get("colour") or params.get("seat") or start.seat, params["value"]
    gained = after.values(colour).count(value) - before.values(colour).count(value)
    if code in ("merges", "new_die"):
        return gained > 0 and (len(after.dice) < len(before.dice)) == (code == "merges")
    if code == "captures":
        return gained < 0
    if code == "side_by_side":
        own = {at for at, die in after.dice.items() if die == (colour, value)}
        return any(side in own for at in own for side in sides(at))
    return gained == 0 and way_between(after, colour, value) > way_between(start, colour, value)


def ways_to(goal, start, state):
    found = []
    for action in state.legal():
        # No die moves after a tile.
        if action.startswith("lift") and goal[0] in ("merges", "captures"):
            continue
        after = state.apply(action)
        if not after.hand and is_reached(goal, start, state, after):
            found.append([action])
        elif after.to_act == start.seat:
            found += [[action, *rest] for rest in ways_to(goal, start, after)]
    return sorted(found)


def test_a_goal_lists_every_way_to_reach_it():
    for puzzle, state in shipped("ditic"):
        if puzzle.kind == "goal":
            assert ways_to(puzzle.reason, state, state) == puzzle.lines
            assert re.fullmatch(r"[A-Z][\w ,’]+\.", wording.goal("ditic", *puzzle.reason))


def test_no_ditic_idea_is_in_more_than_a_quarter():
    puzzles = [puzzle for puzzle, _ in shipped("ditic")]
    goals = [puzzle for puzzle in puzzles if puzzle.kind == "goal"]
    # Every win makes a 6, so together they count as one idea.
    assert 4 * (len(puzzles) - len(goals)) <= len(puzzles)
    assert 4 * max(Counter(puzzle.reason[0] for puzzle in goals).values()) <= len(goals)
    assert sum(puzzle.lines[0][-1].startswith("lay") for puzzle in goals) >= 20


def test_every_ditic_puzzle_is_small_enough_for_a_phone_and_the_easy_ones_are_smallest():
    """Any of them can be the day's. A tile is 100 units wide."""
    tiles = Counter()
    for puzzle, state in shipped("ditic"):
        tiles[puzzle.difficulty] += len(state.track)
        for line in puzzle.lines:
            for position in state, played(state, line[:-1]):
                frame = GAMES["ditic"].board.picture(position.view(state.seat)).view_box
                assert max(map(int, frame.split()[2:])) < 750
        assert len(state.dice) <= (11 if puzzle.difficulty == 1 else 14)
    assert tiles[1] < tiles[2] < tiles[3]


def test_no_answer_depends_on_a_hidden_face():
    for puzzle, state in shipped("ditic"):
        view = state.view(state.seat)
        assert view.legal() == state.legal()
        assert not any(action.startswith("flip") for action in state.legal())
        for line in puzzle.lines:
            assert played(view, line).view(state.seat) == played(state, line).view(state.seat)


@each_game
def test_each_reason_is_true_of_every_solution_and_of_no_other_action(game):
    reasons = mining_of(GAMES[game]).reasons
    for puzzle, state in shipped(game):
        view, reason = state.view(state.to_act), tuple(puzzle.reason)
        assert all(reason in reasons(view, line) for line in puzzle.lines)
        # A win's reason says that it wins, which the search above shows of no other action.
        if puzzle.kind == "best":
            wrong = set(view.legal()) - set(puzzle.answers)
            assert not any(reason in reasons(view, [action]) for action in wrong)


@each_game
def test_each_reason_is_one_sentence_without_coordinates(game):
    for puzzle, _ in shipped(game):
        sentence = wording.reason(game, *puzzle.reason)
        assert re.fullmatch(r"[A-Z][\w ,]+\.", sentence)
        assert not re.search(r"\b[a-i]\d|\d,\d", sentence)
