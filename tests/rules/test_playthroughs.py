"""Whole matches from an independent implementation of the rules, compared at every event."""

import hashlib
import json
from collections import Counter
from pathlib import Path

import pytest

from games.rules import ditic, otrixx

FILES = sorted((Path(__file__).parent.parent / "playthroughs").glob("*.txt"))
GAMES = {"otrixx": otrixx, "ditic": ditic}


def summary(state):
    legal = sorted(state.legal())
    digest = hashlib.sha256("\n".join(legal).encode()).hexdigest()[:8]
    verbs = Counter(event.split()[0] for event in legal)
    return " ".join([state.to_act, str(len(legal)), digest, *(f"{verb}={n}" for verb, n in verbs.items())])


def test_the_playthroughs_are_all_there():
    assert len(FILES) == 38


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_playthrough(path):
    head, body = path.read_text().split("\n\n")
    header = dict(line.split(": ") for line in head.splitlines())
    game = GAMES[header["game"]]
    state = game.RULES.start(int(header["players"]))
    for number, line in enumerate(body.splitlines(), len(header) + 2):
        event, expected = line.split("  # ")
        assert summary(state) == expected, f"line {number}"
        after = state.apply(event)
        for code, params in state.facts(event, after):
            assert sorted(params) == sorted(game.FACTS[code])
        state = after
    assert list(state.ending.winners) == header["winners"].split()
    assert game.RULES.load(json.loads(json.dumps(state.dump()))) == state
