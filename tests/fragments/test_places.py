import re

import pytest
from django.utils import translation

from games import catalog
from games.fragments import log, places
from games.rules.interface import CHANCE
from tests.support.boards import positions

DITIC = catalog.GAMES["ditic"]
COORDINATES = re.compile(r"-?\d+,-?\d+")


def line(game, state, event, after):
    entry = log.Entry(0, "", False, state.facts(event, after))
    return log.lines(game, [entry], {seat: f"player {seat}" for seat in state.seats}, {})


@pytest.mark.parametrize("name", ["otrixx-3p-line-1", "ditic-2p-six-1"])
def test_a_log_line_points_at_the_spots_that_its_action_changed(name):
    game = catalog.GAMES[name.split("-")[0]]
    for before, event, after in positions(name):
        if before.to_act != CHANCE and " " in event:
            drawn = game.board.picture(before).body + game.board.picture(after).body
            centres = {
                spot: f"{x},{y}" for x, y, spot in re.findall(r'x="(\S+)" y="(\S+)" data-at="(\S+)"', drawn)
            }
            prefixes, words = game.board.VERBS[event.split()[0]], event.split()[1:]
            named = [centres[a + b] for a, b in zip(prefixes, words, strict=True) if a + b in centres]
            pointed = re.search(r'data-place="([^"]+)"', line(game.slug, before, event, after))[1].split()
            assert named
            assert pointed[-len(named) :] == named


@pytest.mark.parametrize("language", ["en", "fr"])
def test_no_ditic_sentence_shows_coordinates(language):
    with translation.override(language):
        for before, event, after in list(positions("ditic-4p-six-1"))[::2]:
            texts = [
                re.sub(r'<small class="visually-hidden">.*?</small>', "", line("ditic", before, event, after))
            ]
            if before.to_act != CHANCE and event in before.legal():
                texts.append(places.action_html(DITIC, before.view(before.to_act), event))
                texts.append(places.labelled_action(DITIC, event, places.labels(DITIC, before)))
            assert not COORDINATES.search(re.sub(r"<[^>]+>", "", " ".join(texts))), event


def test_labels_tell_every_legal_action_apart():
    for state, _, _ in list(positions("ditic-4p-hopeless-2"))[::25]:
        if state.to_act != CHANCE:
            letters = places.labels(DITIC, state)
            texts = {places.labelled_action(DITIC, action, letters) for action in state.legal()}
            assert len(texts) == len(state.legal())


def test_the_log_says_when_nobody_owns_a_new_die():
    said = {
        (colour, "Nobody owns it." in rest)
        for moment in positions("ditic-2p-six-1")
        for colour, rest in re.findall(r"A (\w+) \d appeared(.*?)</li>", line("ditic", *moment))
    }
    assert said == {("red", False), ("blue", False), ("black", True), ("white", True)}
