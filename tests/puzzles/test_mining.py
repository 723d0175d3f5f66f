"""The miner, and the reasons that it gives."""

import gzip
from dataclasses import replace
from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command

from games import wording
from games.bots import brain_of
from games.bots.reasons import reason_for
from games.bots.training.puzzles import ditic, otrixx
from games.bots.training.puzzles.confirming import confirmed, playouts_to_confirm
from games.bots.training.puzzles.ditic_goals import goal_lines, goals
from games.bots.training.puzzles.ideas import Idea, best_idea
from games.bots.training.puzzles.lines import winning_lines
from games.catalog import GAMES
from games.rules.ditic.material import Die
from tests.rules.ditic_boards import EMPTY_BAG, crossings, track
from tests.rules.otrixx_boards import position

pytestmark = pytest.mark.standalone

LOOKS = (20, 40, 80, 160, 320)
RACE = crossings("R5 .. R5 ..\n.. .. .. ..\nB5 .. B5 ..")
"""Whoever first puts their 5s side by side wins."""
RACE_ANSWERS = ["step 1,1 2,1", "step 3,1 2,1"]


def mined(folder, game, seed):
    arguments = [game, f"--seed={seed}", "--win=1", "--best=0", "--goal=1", f"--output={folder}"]
    call_command("mine_puzzles", *arguments, stdout=StringIO(), stderr=StringIO())
    return (folder / f"{game}.jsonl.gz").read_bytes()


@pytest.mark.parametrize("game", ["otrixx", "ditic"])
def test_a_seed_always_gives_the_same_file(tmp_path, game):
    first = mined(tmp_path, game, 3)
    assert len(gzip.decompress(first).splitlines()) == {"otrixx": 1, "ditic": 2}[game]
    assert mined(tmp_path, game, 3) == first != mined(tmp_path, game, 4)


def test_a_folder_that_cannot_be_made_is_reported(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(CommandError, match="Cannot write"):
        mined(tmp_path / "file", "otrixx", 1)


def test_a_free_move_before_the_win_is_a_solution_too():
    assert winning_lines(ditic.MINING, crossings("R5 R5 R1 ..")) == [
        ["free 3,1 4,1", "step 1,1 2,1"],
        ["free 3,1 4,1", "step 2,1 1,1"],
        ["step 1,1 2,1"],
        ["step 2,1 1,1"],
    ]


@pytest.mark.parametrize("fields", [{"roll": "flip"}, {"bag_count": 1}, {"quiet_turns": 39}])
def test_no_puzzle_is_taken_where_a_flip_or_another_ending_could_matter(fields):
    for kind in ("win", "goal"):
        assert ditic.suits(RACE, kind)
        assert not ditic.suits(RACE._replace(**fields), kind)


def test_a_goal_may_take_two_actions():
    view = crossings("R4 .. R4", roll="double").view("R")
    assert goal_lines(view, ("merges", {"value": 5})) == [
        ["step 1,1 2,1", "step 3,1 2,1"],
        ["step 3,1 2,1", "step 1,1 2,1"],
    ]


def test_no_goal_is_set_that_a_draw_could_reach():
    view, goal = crossings("R4 .. R4").view("R"), ("side_by_side", {"value": 4})
    assert goal_lines(view, goal) == [["step 1,1 2,1"], ["step 3,1 2,1"]]
    # A tile at 1,2 would be the fourth red corner at 2,2, below the red 4 at 2,1.
    gap = track("RBKW RBKW RBKW RBKW RBKW\nRBKW KWRB BKWR RBKW RBKW\n.... .... RBKW")
    assert goal_lines(gap._replace(dice={(2, 1): Die("R", 4), (4, 1): Die("R", 4)}).view("R"), goal) is None


def test_a_goal_is_what_the_computer_would_do():
    """Red could capture the 1 instead, and would lose the race."""
    view = crossings("R5 .. R5 B1 ..\n.. .. .. .. ..\nB5 .. B5 .. R2", **EMPTY_BAG).view("R")
    assert goal_lines(view, ("captures", {"colour": "B", "value": 1})) == [["step 3,1 4,1"]]
    assert list(goals(view)) == [(("side_by_side", {"value": 5}), [[answer] for answer in RACE_ANSWERS])]


def test_all_equal_actions_are_answers():
    """Either white token can complete the row, in the grid that Purple needs for a line."""
    view = position("WP WP .. WP\n.. .. .. WP\nPW PW ..", roll="move", tiles="3P 6P 2W 5W")
    idea = best_idea(otrixx.PLAYOUTS, brain_of(GAMES["otrixx"]), view)
    assert sorted(idea.answers) == ["move d1 c1", "move d2 c1"]
    assert sorted(idea.answers + idea.rivals + idea.others) == sorted(view.legal())


def test_a_lead_at_the_limit_is_seldom_confirmed_and_a_wide_one_nearly_always():
    def confirmations(lead):
        rng = Random(0)
        runs = [[(rng.random() < 0.4 + lead) - (rng.random() < 0.4) for _ in range(320)] for _ in range(300)]
        return sum(playouts_to_confirm(run.__getitem__, LOOKS) is not None for run in runs) / len(runs)

    assert confirmations(0.1) < 0.05
    assert confirmations(0.5) > 0.9


@pytest.mark.parametrize(
    ("rates", "expected"),
    [
        ({}, True),
        ({"draw": 0.9}, False),
        ({"step 3,1 4,1": 0.95}, False),
        ({RACE_ANSWERS[1]: 0.6}, False),
    ],
    ids=["clear lead", "close rival", "underrated action", "unequal answers"],
)
def test_playouts_overrule_the_estimate(rates, expected):
    rates = dict.fromkeys(RACE_ANSWERS, 0.95) | rates

    def play_out(view, action, seed):
        return float(Random(seed).random() < rates.get(action, 0.1))

    playouts = replace(otrixx.PLAYOUTS, play_out=play_out, looks=(80, 160, 320, 640, 1280))
    idea = Idea(RACE_ANSWERS, rivals=["draw"], others=["step 3,1 4,1"], gap=0.5)
    assert confirmed(playouts, RACE, idea, "seed") is expected


@pytest.mark.parametrize(
    ("picture", "fields", "line", "expected"),
    [
        ("WP WP", {"roll": "W"}, "place c1 WP", "This makes three in a row, and wins you the top left grid."),
        (
            "WP WP",
            {"roll": "W", "tiles": "1W 2W"},
            "place c1 WP",
            "This wins the top left grid, which gives you three tiles in a line.",
        ),
        ("PW PW", {"roll": "W"}, "place a2 WP", None),
        # A white token in the gap could still be flipped.
        ("PW PW", {"roll": "W"}, "place c1 WP", None),
        (
            "GW GW",
            {"roll": "W", "players": 3},
            "place c1 WP",
            "This stops Green from taking the top left grid in one move.",
        ),
        (
            "PW PW",
            {"roll": "flip", "tiles": "1P 2P"},
            "flip a1",
            "This stops Purple from taking the top left grid in one move and winning the match.",
        ),
        (
            "PW PW\n.. .. PW",
            {"roll": "move", "tiles": "3P 6P"},
            "move c2 d3",
            "This leaves Purple fewer ways to take the top left grid and win the match.",
        ),
        ("WP", {"roll": "W"}, "place b1 WP", "This gives you a new way to take the top left grid."),
    ],
)
def test_otrixx_reasons(picture, fields, line, expected):
    found = otrixx.MINING.reasons(position(picture, **fields), [line])
    assert (wording.reason("otrixx", *found[0]) if found else None) == expected


@pytest.mark.parametrize(
    ("picture", "line", "expected"),
    [
        ("R5 R5", ["step 1,1 2,1"], "This merges two 5s into a 6."),
        (
            "R5 .. R5",
            ["step 1,1 2,1", "step 3,1 2,1"],
            "One 5 steps next to the other, which then merges with it to make a 6.",
        ),
        (
            "R4 R4 R5",
            ["step 1,1 2,1", "step 3,1 2,1"],
            "Two 4s merge into a 5, and your other 5 joins it to make a 6.",
        ),
        (
            "R5 B3 R5",
            ["step 1,1 2,1", "step 3,1 2,1"],
            "One 5 captures the die in its way, and your other 5 joins it to make a 6.",
        ),
        ("R1 R3", ["step 1,1 2,1"], "This merges two of your dice into a 4."),
        ("R5 B3", ["step 1,1 2,1"], "This captures a blue 3."),
        ("R4 .. R4", ["step 1,1 2,1"], "This puts two of your 4s side by side, ready to merge."),
        ("R5 .. .. R5", ["step 1,1 2,1"], "This shortens the way between your 5s."),
        ("B5 .. B5\n.. R4 ..", ["step 2,2 2,1"], "This makes it harder for Blue to bring two 5s together."),
        # A 5 can capture a 3 on its way.
        ("B5 .. B5\n.. R3 ..", ["step 2,2 2,1"], None),
        # But not a protected one.
        (
            "B5 R3 B5\n.. .. R4",
            ["step 3,2 2,2"],
            "This makes it harder for Blue to bring two 5s together.",
        ),
    ],
)
def test_ditic_reasons(picture, line, expected):
    found = ditic.MINING.reasons(crossings(picture, roll="double").view("R"), line)
    assert (wording.reason("ditic", *found[0]) if found else None) == expected


def test_a_reason_must_set_the_solutions_apart():
    lines, reasons = [[answer] for answer in RACE_ANSWERS], ditic.MINING.reasons
    assert reason_for(reasons, RACE, lines) == ("side_by_side", {"value": 5})
    assert reason_for(reasons, RACE, lines[:1]) is None
    assert reason_for(reasons, RACE, [*lines, ["step 3,1 4,1"]]) is None
