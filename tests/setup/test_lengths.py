from datetime import timedelta
from itertools import product

import pytest

from games import catalog
from games.models import CLOCKS
from games.setup import lengths


@pytest.mark.parametrize(
    ("clock", "words"),
    [
        ("3d", "Usually 19 days"),
        ("5+10", "Usually 15 minutes"),
        ("none", "Usually 19 days"),
    ],
)
def test_a_clock_says_how_long_a_match_takes(clock, words):
    assert lengths.describe(catalog.GAMES["otrixx"], 2, clock) == words


def test_every_choice_has_an_estimate_in_order():
    for game in catalog.GAMES.values():
        for players, clock in product((2, 3, 4), CLOCKS):
            found = [lengths.estimate(game, players, clock, goal) for goal in (*game.rules().goals, None)]
            assert all(timedelta() < usual <= (longest or usual) for usual, longest in found)
            assert found == sorted(found, key=lambda length: length.usual)


def test_a_match_of_a_few_minutes_is_not_rounded_to_five():
    assert lengths.texts_for("otrixx", 2, 1, "5+10").for_goal.endswith("turns, usually 3 minutes")


def test_without_a_script_the_form_shows_the_chosen_terms(alice, client_for):
    page = client_for(alice).get("/tables/new/?game=ditic&players=4&clock=3d%2B4h&goal=5").text
    for clock in CLOCKS:
        assert f"<small>{lengths.describe(catalog.GAMES['ditic'], 4, clock, 5)}</small>" in page
    assert f"<small>{lengths.texts_for('ditic', 4, None, '3d+4h').for_goal}</small>" in page
    assert 'value="3d+4h" checked' in page and 'value="5" checked' in page
