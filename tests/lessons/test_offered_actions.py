"""An exercise has no button that can only be wrong."""

import json
import re

import pytest

from games.puzzles import collection, positions

pytestmark = [pytest.mark.django_db, pytest.mark.standalone]


@pytest.mark.parametrize("button", ["draw", "pass"])
def test_a_puzzle_offers_every_move_on_the_board_and_no_button_that_loses_the_streak(client, button):
    numbers = range(1, collection.count("ditic") + 1)
    number = next(number for number in numbers if button in positions.position("ditic", number).legal())
    page = client.get(f"/puzzles/ditic/{number}/").text
    offers = json.loads(re.search(r"data-choices='([^']+)'", page)[1])["offers"]
    legal = positions.position("ditic", number).legal()
    assert {verb for verb, _, _ in offers} == {action.split()[0] for action in legal} - {button}
    turn = page[page.index('class="turn ') : page.index('class="match-side"')]
    assert "draw a tile" not in turn.lower()
    assert "#t-bag" not in turn
