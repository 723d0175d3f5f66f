"""What the games say, in French."""

import re

import pytest
from django.utils import translation

from games import catalog, wording
from games.fragments.log import without_ending
from games.rules.interface import CHANCE, Illegal, RulesError
from games.wording import ditic, otrixx
from tests.support.boards import PLAYTHROUGHS, positions

pytestmark = pytest.mark.standalone

ENGLISH = re.compile(
    r"\b(the|and|or|you|your|with|die|dice|tile|token|white|purple|green|yellow|red|blue|black)\b|%", re.I
)
EXAMPLES = {
    **dict.fromkeys(["seat", "colour", "up", "down", "other_colour"], "W"),
    **dict.fromkeys(["faces", "colours"], ("W", "P")),
    **dict.fromkeys(["verb", "face"], "flip"),
}


def in_french(say, *args):
    """The French sentence, having checked that it is one."""
    with translation.override("en"):
        english = say(*args)
    with translation.override("fr"):
        french = say(*args)
    assert french != english
    assert not ENGLISH.search(french), french
    return french


@pytest.mark.parametrize("name", sorted(path.stem for path in PLAYTHROUGHS.glob("*.txt")))
def test_a_whole_match_is_told_in_french(name):
    game, previous = name.split("-")[0], None
    for before, event, after in positions(name):
        for code, params in without_ending(before.facts(event, after)):
            in_french(wording.sentence, game, code, params)
        if after.ending:
            in_french(wording.ending, game, after.ending.reason)
        if before.to_act == CHANCE or event.startswith("leave"):
            continue
        in_french(wording.prompt, game, before.view(before.to_act))
        in_french(wording.action, game, event)
        # The action before this one is a cheap source of real refusals.
        try:
            before.apply(previous or "pass")
        except RulesError as refusal:
            in_french(wording.explain, game, refusal)
        previous = event
    in_french(wording.ending, game, after.ending.reason)


@pytest.mark.parametrize(("game", "words"), [("otrixx", otrixx), ("ditic", ditic)], ids=["otrixx", "ditic"])
def test_every_rule_error_and_piece_is_in_french(game, words):
    for code, text in words.ERRORS.items():
        params = {name: EXAMPLES.get(name, "1") for name in re.findall(r"%\((\w+)\)", text)}
        in_french(wording.explain, game, Illegal(code, **params))
    for piece in catalog.GAMES[game].board.pieces():
        if piece.kind:
            in_french(wording.piece_name, game, piece)


@pytest.mark.parametrize(
    ("game", "code", "params", "expected"),
    [
        ("otrixx", "placed", {"up": "W", "down": "P"}, "Zoé a posé un jeton blanc au dos violet."),
        ("otrixx", "flipped", {"up": "W", "down": "P"}, "Zoé a retourné un jeton violet, qui devient blanc."),
        ("otrixx", "rolled", {"faces": ["G", "joker"]}, "Zoé a obtenu vert et le joker."),
        (
            "ditic",
            "captured",
            {"value": 3, "other": 2, "other_colour": "K"},
            "Zoé a capturé un 2 noir avec un 3.",
        ),
    ],
)
def test_colours_follow_their_noun_and_agree_with_it(game, code, params, expected):
    assert in_french(wording.sentence, game, code, {"seat": "W", **params}, {"W": "Zoé"}) == expected


def test_one_winner_and_several():
    assert in_french(wording.winners, ["R"]) == "Rouge gagne\xa0!"
    assert in_french(wording.winners, ["R", "B"]) == "Rouge et Bleu se partagent la victoire\xa0!"
