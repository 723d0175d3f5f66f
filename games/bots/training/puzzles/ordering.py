"""Measures how hard puzzles are, and puts them in order."""

from collections.abc import Sequence
from math import log10
from random import Random
from typing import Final

from games.bots import Game, choose
from games.bots.training.puzzles.interface import Found
from games.bots.training.puzzles.miner import mining_of

_TRIES: Final = 12
_DIFFICULTIES: Final = 3


def hardness(game: Game, found: Found) -> float:
    """How often `easy` and `medium` fail, plus further actions, how rare an answer is, and clutter."""
    rng = Random(" ".join(found.events))
    failures = sum(not _solves(game, level, found, rng) for level in ("easy", "medium") * _TRIES)
    answers = {line[0] for line in found.lines}
    rarity = log10(len(found.view.legal()) / len(answers))
    return failures / _TRIES + min(map(len, found.lines)) - 1 + rarity + mining_of(game).clutter(found.view)


def _solves(game: Game, level: str, found: Found, rng: Random) -> bool:
    view = found.view
    line: list[str] = []
    while line not in found.lines:
        line.append(choose(game, level, view, rng))
        if all(each[: len(line)] != line for each in found.lines):
            return False
        view = view.apply(line[-1])
    return True


def in_order(game: Game, puzzles: Sequence[Found]) -> list[tuple[int, Found]]:
    """Each puzzle with its difficulty: the third of the list that its hardness puts it in."""
    ranked = sorted(puzzles, key=lambda found: hardness(game, found))
    thirds: list[list[Found]] = [[] for _ in range(_DIFFICULTIES)]
    for rank, found in enumerate(ranked):
        thirds[rank * _DIFFICULTIES // len(ranked)].append(found)
    return [(difficulty, found) for difficulty, third in enumerate(thirds, 1) for found in _mixed(third)]


def _mixed(ranked: list[Found]) -> list[Found]:
    """Spreads the puzzles of each reason evenly through the list, keeping their order."""
    codes = [found.reason[0] for found in ranked]
    spots = [(codes[:rank].count(code) + 0.5) / codes.count(code) for rank, code in enumerate(codes)]
    return [ranked[rank] for rank in sorted(range(len(ranked)), key=spots.__getitem__)]
