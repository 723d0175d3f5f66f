from datetime import timedelta

import pytest

from games import catalog
from games.lobby import lengths
from games.models import CLOCKS


@pytest.mark.parametrize(
    ("clock", "words"),
    [
        ("3d", "Usually 19 days, up to 11 months"),
        ("3d+4h", "Usually 19 days, up to 24 days"),
        ("7d+12h", "Usually 19 days, up to 2 months"),
        ("5+10", "Usually 15 minutes, up to 30 minutes"),
        ("none", "Usually 19 days, with no limit"),
    ],
)
def test_a_clock_says_how_long_a_match_takes(clock, words):
    assert lengths.describe(catalog.GAMES["otrixx"], 2, clock) == words


def test_every_choice_has_an_estimate_in_order():
    for game in catalog.GAMES.values():
        for players in 2, 3, 4:
            for clock in CLOCKS:
                usual, longest = lengths.estimate(game, players, clock)
                assert timedelta() < usual <= (longest or usual)


def test_without_a_script_the_form_shows_the_chosen_terms(alice, client_for):
    page = client_for(alice).get("/tables/new/?game=ditic&players=4&clock=3d%2B4h").text
    assert page.count('data-length-for="ditic 4">') == len(CLOCKS)
    assert 'data-length-for="otrixx 2">' not in page and 'value="3d+4h" checked' in page
