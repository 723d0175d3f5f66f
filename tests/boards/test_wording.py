import re
from itertools import product

import pytest
from django.utils import translation

from games import catalog, wording
from games.boards.ditic import taps as ditic_taps
from games.boards.otrixx import taps as otrixx_taps
from games.fragments.log import without_ending
from games.rules import ditic, otrixx
from games.rules.interface import CHANCE, Illegal, RulesError
from games.wording import ditic as ditic_words
from games.wording import otrixx as otrixx_words
from tests.support.boards import PLAYTHROUGHS, positions

GAMES = pytest.mark.parametrize(
    ("game", "engine", "taps", "words"),
    [("otrixx", otrixx, otrixx_taps, otrixx_words), ("ditic", ditic, ditic_taps, ditic_words)],
    ids=["otrixx", "ditic"],
)
EXAMPLES = {
    **dict.fromkeys(["seat", "colour", "up", "down", "other_colour"], "W"),
    **dict.fromkeys(["faces", "colours", "winners"], ["W"]),  # noqa: RUF024
    **dict.fromkeys(["verb", "face"], "flip"),
    "reason": "lone",
    "grid": 4,
    "origin": "1,1",
    "point": "1,2",
}


def example(names):
    return {name: EXAMPLES.get(name, "1") for name in names}


@GAMES
def test_every_error_has_a_sentence(game, engine, taps, words):
    errors = {**engine.ERRORS, **taps.ERRORS}
    assert set(words.ERRORS) == set(errors)
    for code, names in errors.items():
        assert re.fullmatch(r"[^%]+\.", wording.explain(game, Illegal(code, **example(names))))


@GAMES
def test_every_fact_and_ending_has_a_sentence(game, engine, taps, words):
    assert set(words.ENDINGS) == set(engine.ENDINGS)
    for reason, goal in product(engine.ENDINGS, engine.RULES.goals):
        assert re.fullmatch(r"[^%]+\.", wording.ending(game, reason, goal))
    for code, names in engine.FACTS.items():
        if code == "ended":
            continue
        for free in ("1", "") if "free" in names else ("",):
            assert re.fullmatch(r"[^%]+\.", wording.sentence(game, code, {**example(names), "free": free}))


@GAMES
def test_every_verb_and_piece_has_its_words(game, engine, taps, words):
    assert set(words.ACTIONS) == set(words.BUTTONS) == set(taps.VERBS)
    assert set(words.NEXT_STEPS) == {verb for verb, parts in taps.VERBS.items() if len(parts) == 2}
    assert set(words.PIECES) == {piece.kind for piece in catalog.GAMES[game].board.pieces()} - {""}


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("name", [path.stem for path in PLAYTHROUGHS.glob("*-[sl]i[xn]*-1.txt")])
def test_every_turn_of_a_whole_match_is_explained(name, language):
    game = name.split("-")[0]
    with translation.override(language):
        for before, event, after in positions(name):
            texts = [wording.sentence(game, *fact) for fact in without_ending(before.facts(event, after))]
            if before.to_act != CHANCE and event in before.legal():
                texts += [wording.prompt(game, before.view(before.to_act)), wording.action(game, event)]
            assert all(text and "%" not in text for text in texts)


@pytest.mark.parametrize(
    ("players", "events", "expected"),
    [
        (3, "first W", "You start: place a white token on any cell."),
        (
            3,
            "first W;place e5 WP;roll P",
            "You rolled purple: place a purple token, and choose the colour beneath.",
        ),
        (
            4,
            "first W;place e5 WP;roll G Y",
            "You rolled green and yellow: place one token, of either colour.",
        ),
        (4, "first W;place e5 WP;roll G flip;place a1 GW", "Now your other die: flip another token."),
        (4, "first W;place e5 WP;roll G flip;flip e5", "Now your other die: place a green token."),
    ],
)
def test_otrixx_says_what_to_do(players, events, expected):
    state = otrixx.RULES.start(players)
    for event in events.split(";"):
        state = state.apply(event)
    assert wording.prompt("otrixx", state) == expected


def test_players_are_called_by_name_or_else_by_colour():
    params = {"seat": "P", "cell": "e5", "up": "W", "down": "P"}
    assert wording.sentence("otrixx", "placed", params) == "Purple placed a white token, purple beneath."
    assert wording.sentence("otrixx", "placed", params, {"P": "Zoé"}).startswith("Zoé placed")
    assert wording.winners(["R", "B"], {"R": "Zoé"}) == "Zoé and Blue share the win!"


def test_an_empty_move_has_its_own_message():
    with pytest.raises(RulesError) as refused:
        ditic.RULES.normalise(" ")
    assert wording.explain("ditic", refused.value) == "No move was chosen."


@pytest.mark.parametrize("name", ["ditic-2p-six-1", "ditic-4p-six-1"])
def test_each_players_first_prompt_in_ditic_states_the_goal(name):
    first = {}
    for state, _, _ in positions(name):
        if state.to_act != CHANCE and len(state.legal()) > 1:
            first.setdefault(state.seat, wording.prompt("ditic", state))
    assert ["grow your dice into a 6" in text for text in first.values()] == [True] * len(state.seats)
