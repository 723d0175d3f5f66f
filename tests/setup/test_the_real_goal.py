"""Boards, prompts and endings state the goal and the dice that a match really has."""

import pytest

from games import wording
from games.models import Terms, ending
from games.records.record import Record
from games.rules.ditic import RULES
from games.rules.interface import HouseRules
from games.services import lobby
from tests.rules.ditic_boards import EMPTY_BAG, crossings
from tests.rules.otrixx_boards import position
from tests.support.matches import to_act


def page_of(client_for, host, guest, terms):
    match = lobby.join(lobby.open_table(host, terms).pk, guest)
    return client_for(to_act(match)).get(match.get_absolute_url()).text


def test_otrixx(client_for, alice, bob):
    page = page_of(client_for, alice, bob, Terms("otrixx", goal=2, faces="W P move flip joker joker"))
    for words in (
        "First to 2 grids",
        "The first to win 2 grids wins.",
        "<b>0/2</b>",
        "Win any 2 grids",
        "Own dice:",
    ):
        assert words in page
    assert "three grids" not in page


def test_ditic(client_for, alice, bob):
    page = page_of(client_for, alice, bob, Terms("ditic", goal=5))
    for words in (
        "First to make a 5",
        "grow your dice into a 5",
        "Make a 5 to win",
        "enough to merge into a 5",
    ):
        assert words in page
    assert "a 6" not in page


@pytest.mark.parametrize(("goal", "words"), [(5, "nobody can make a 5"), (None, "nobody can make a 6")])
def test_an_ending_names_the_goal(goal, words):
    last = crossings("R4 .. B1", house=HouseRules(goal), **EMPTY_BAG).apply("step 1,1 2,1")
    assert words in ending.by_the_events(Record(RULES, 2, ()), last).why()


def test_a_joker_offers_only_what_its_die_has():
    view = position("WP", roll="joker", goal=None, faces="W W P P flip joker")
    assert wording.prompt("otrixx", view) == "You rolled the joker: play it as white, purple or “flip”."
    faces = "W P G Y move move / move move flip flip joker joker"
    view = position("WP", players=4, roll="G joker", goal=None, faces=faces).apply("place e5 GW")
    assert wording.prompt("otrixx", view) == "Now your other die: move or flip another token."
