"""Plays matches, and takes at most one puzzle from each."""

from collections import Counter
from collections.abc import Hashable, Iterator
from importlib import import_module
from itertools import count
from typing import Final

from games.bots import Game, brain_of
from games.bots.reasons import reason_for
from games.bots.training.puzzles.confirming import confirmed
from games.bots.training.puzzles.ideas import best_idea
from games.bots.training.puzzles.interface import Found, Kind, Lines, Mining, is_hard_to_guess
from games.bots.training.puzzles.lines import winning_lines
from games.rules.interface import State

_PLAYERS: Final = {
    "win": (2, 2, 4, 2, 3, 2),
    "best": (2, 2, 2, 2, 2, 2, 2, 3),
    "goal": (2, 2, 2, 3, 2, 2, 2, 4),
}
"""The matches' numbers of players, in rotation."""


def mining_of(game: Game) -> Mining:
    return import_module(f"{__package__}.{game.rules().name}").MINING


def mine(game: Game, kind: Kind, wanted: int, seed: int) -> Iterator[Found]:
    mining = mining_of(game)
    groups: Counter[Hashable] = Counter()
    seen: list[State] = []

    def is_needed(found: Found) -> bool:
        has_room = all(groups[group] < share * wanted for group, share in mining.quotas(found).items())
        return has_room and found.view not in seen

    def puzzles(players: int, name: str) -> Iterator[Found]:
        for events, state in mining.positions(game, kind, players, name):
            view = state.view(state.to_act)
            if not mining.suits(view, kind):
                continue
            wins = winning_lines(mining, view)
            if kind == "win" and wins:
                yield from filter(is_needed, _explained(mining, kind, events, view, wins))
            elif kind == "goal" and wins == []:
                goals = (Found(kind, events, view, lines, goal) for goal, lines in mining.goals(view))
                yield from filter(is_needed, goals)
            elif kind == "best" and wins == [] and (playouts := mining.playouts):
                idea = best_idea(playouts, brain_of(game), view)
                if idea is None:
                    continue
                lines = sorted([answer] for answer in idea.answers)
                for found in filter(is_needed, _explained(mining, kind, events, view, lines)):
                    if confirmed(playouts, view, idea, f"{name} playout"):
                        yield found

    for number in count():
        if len(seen) == wanted:
            return
        players = _PLAYERS[kind][number % len(_PLAYERS[kind])]
        if found := next(puzzles(players, f"puzzles {kind} {seed} {number}"), None):
            groups.update(mining.quotas(found).keys())
            seen.append(found.view)
            yield found


def _explained(mining: Mining, kind: Kind, events: list[str], view: State, lines: Lines) -> Iterator[Found]:
    """The puzzle, if a guess is unlikely to solve it and one reason covers all its solutions."""
    if is_hard_to_guess(view, lines) and (reason := reason_for(mining.reasons, view, lines)):
        yield Found(kind, events, view, lines, reason)
