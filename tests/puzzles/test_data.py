"""The puzzles that ship."""

import json
import re
from functools import cache
from random import Random

import pytest

from games import wording
from games.bots.reasons import played
from games.bots.training.puzzles import MINED
from games.bots.training.puzzles.ditic import dealt
from games.bots.training.puzzles.miner import mining_of
from games.catalog import GAMES
from games.puzzles import collection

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
    assert min(sum(puzzle.kind == kind for puzzle in puzzles) for kind in ("win", "best")) >= 70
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
def test_a_win_lists_every_way_to_win_and_a_best_move_has_none(game):
    for puzzle, state in shipped(game):
        assert wins(state) == (sorted(puzzle.lines) if puzzle.kind == "win" else [])


@each_game
def test_a_best_move_is_one_whole_action(game):
    for puzzle, _ in shipped(game):
        if puzzle.kind == "best":
            assert puzzle.lines == [[answer] for answer in puzzle.answers]
            assert not {answer.split()[0] for answer in puzzle.answers} & {"draw", "lift", "pass"}


def test_other_hidden_faces_change_no_answer():
    rng = Random(0)
    for puzzle, state in shipped("ditic"):
        other = dealt(state.view(state.seat), rng)
        assert other.undersides != state.undersides
        assert other.legal() == state.legal()
        assert not any(action.startswith("flip") for action in state.legal())
        assert wins(other) == wins(state)
        for line in puzzle.lines:
            assert played(other, line).view(state.seat) == played(state, line).view(state.seat)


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
