"""An action in words, as a hint, a review and a puzzle's answer give it."""

from random import Random

import pytest
from django.utils import translation

from games import catalog, wording
from games.rules.interface import CHANCE
from tests.rules.ditic_boards import crossings, holding, track

pytestmark = pytest.mark.standalone

ROWS = "RBKW RBKW RBKW RBKW\nRBKW RBKW RBKW RBKW\n.... RBKW RBKW RBKW\n.... RBKW"


def assert_all_differ(game, view):
    for language in "en", "fr":
        with translation.override(language):
            texts = [wording.describe(game, view, action) for action in view.legal()]
        assert [text for text in texts if texts.count(text) > 1 or "%" in text] == []


@pytest.mark.parametrize(("game", "every"), [("ditic", 5), ("otrixx", 15)])
def test_no_two_actions_of_a_position_read_the_same(game, every):
    rng, verbs = Random(0), set()
    for players in 2, 4:
        state = catalog.GAMES[game].rules().start(players)
        for _ in range(300):
            if state.ending:
                break
            if state.to_act != CHANCE and rng.randrange(every) == 0:
                assert_all_differ(game, state.view(state.to_act))
                verbs |= {action.split()[0] for action in state.legal()}
            state = state.apply(rng.choice(state.legal()))
    assert verbs >= set(catalog.GAMES[game].board.VERBS) - {"pass"}


def test_any_number_of_like_dice_are_told_apart():
    rng = Random(0)
    for count in [*range(2, 11)] * 4:
        dice = [rng.choice(["R1", "R3"])] * count + ["B2"] * 2 + [".."] * (14 - count)
        rng.shuffle(dice)
        picture = "\n".join(" ".join(dice[row : row + 4]) for row in range(0, 16, 4))
        assert_all_differ("ditic", crossings(picture, roll=rng.choice(["", "double"])).view("R"))


@pytest.mark.parametrize(
    ("picture", "action", "expected"),
    [
        ("R4 ..", "step 1,1 2,1", "Move the red 4 right"),
        ("R4 .. R4", "step 3,1 2,1", "Move the right red 4 left"),
        (".. R4\nR4 R4", "step 1,2 1,1", "Move the bottom left red 4 up"),
        ("R3\nR1", "step 1,2 1,1", "Move the red 1 up, merging it with a 3 into a 4"),
        ("R5\nB3", "step 1,1 1,2", "Move the red 5 down, capturing a blue 3"),
        ("R3 B4 K2", "step 1,1 3,1", "Jump the red 3 right over a die, capturing a black 2"),
        ("R1 ..\n.. ..", "free 1,1 2,2", "Move the red 1 diagonally down and right for free"),
        ("R2 R2 .. R2 R2", "step 4,1 3,1", "Move the red 2 (number 3, reading from the top left) left"),
    ],
)
def test_a_move_names_its_die_and_what_it_meets(picture, action, expected):
    assert wording.describe("ditic", crossings(picture).view("R"), action) == expected


@pytest.mark.parametrize(
    ("action", "expected"),
    [
        ("lay 4,1 RBKW", "at the right end of row 2 (red-blue over white-black)"),
        ("lay 0,-1 BKWR", "above the start tile (blue-black over red-white)"),
        ("lay 2,-1 RBKW", "above tile 3 of the top row (red-blue over white-black)"),
        ("lay 1,4 RBKW", "below the only tile of the bottom row (red-blue over white-black)"),
        ("lay 0,2 WRBK", "at the left end of row 3 (white-red over black-blue), making a red 2"),
    ],
)
def test_a_lay_names_its_place_its_corners_and_its_dice(action, expected):
    view = holding(track(ROWS), "RBKW").view("R")
    assert wording.describe("ditic", view, action) == f"Lay the tile {expected}"


def test_a_flip_names_its_tile_and_not_what_is_beneath():
    state = track(ROWS, roll="flip")
    for position in state, state.view("R"):
        assert wording.describe("ditic", position, "flip 3,1") == "Flip the last tile of row 2"


def test_the_log_says_which_way_a_die_went():
    before = crossings("..\nR4")
    [fact] = before.facts("step 1,2 1,1", before.apply("step 1,2 1,1"))
    assert wording.sentence("ditic", *fact) == "Red moved a red 4 up."
