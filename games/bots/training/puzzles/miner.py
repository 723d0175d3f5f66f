"""Plays matches, and takes at most one puzzle from each."""

from collections import Counter
from collections.abc import Callable, Iterator
from importlib import import_module
from itertools import count
from random import Random
from typing import Final

from games.bots import Game, brain_of, choose
from games.bots.reasons import reason_for
from games.bots.training import arena
from games.bots.training.puzzles.confirming import confirmed
from games.bots.training.puzzles.ideas import best_idea
from games.bots.training.puzzles.interface import Found, Kind, Lines, Mining
from games.bots.training.puzzles.wins import winning_lines
from games.rules.interface import CHANCE, State

MAX_LINES: Final = 24
MAX_ANSWER_SHARE: Final = 0.25
"""Of the legal actions."""
_PLAYERS: Final = {"win": (2, 2, 4, 2, 3, 2), "best": (2, 2, 2, 2, 2, 2, 2, 3)}
"""The matches' numbers of players, in rotation."""
_MAX_LENGTH_SHARE: Final = 0.6
"""For variety: the share of `win` puzzles that may need the same number of actions."""

Positions = list[tuple[list[str], State]]


def mining_of(game: Game) -> Mining:
    return import_module(f"{__package__}.{game.rules().name}").MINING


def mine(game: Game, kind: Kind, wanted: int, seed: int) -> Iterator[Found]:
    groups: Counter[int | str] = Counter()
    seen: list[State] = []
    share = _MAX_LENGTH_SHARE if kind == "win" else mining_of(game).max_reason_share

    def is_needed(found: Found) -> bool:
        return groups[_group(found)] < share * wanted and found.view not in seen

    for number in count():
        if len(seen) == wanted:
            return
        name = f"puzzles {kind} {seed} {number}"
        positions = _positions(game, kind, _PLAYERS[kind][number % len(_PLAYERS[kind])], name)
        found = _win(game, positions, is_needed) if kind == "win" else _best(game, positions, is_needed, name)
        if found:
            groups[_group(found)] += 1
            seen.append(found.view)
            yield found


def _group(found: Found) -> int | str:
    return min(map(len, found.lines)) if found.kind == "win" else found.reason[0]


def _positions(game: Game, kind: Kind, players: int, seed: str) -> Positions:
    """The late positions of one match that suit this kind of puzzle, each with the events before it."""
    mining = mining_of(game)
    events, _ = arena.play(game, ["medium"] * players, seed)
    state, reached = game.rules().start(players), []
    for index, event in enumerate(events):
        if index >= len(events) - mining.last_events and state.to_act != CHANCE:
            reached.append((events[:index], state))
            if kind == "win" and mining.detour and mining.detour[0] in state.legal():
                reached += _detour(game, events[:index], state, f"{seed} {index}")
        state = state.apply(event)
    views = [(before, each.view(each.to_act)) for before, each in reached]
    return [(before, view) for before, view in views if mining.suits(view, kind)]


def _detour(game: Game, events: list[str], state: State, seed: str) -> Positions:
    """Where the turn would have got to with the detour's events, each played as soon as it is legal."""
    turn, dice, rng = state.turns, arena.SeededChance(seed), Random(seed)
    for wanted in mining_of(game).detour:
        event = ""
        while event != wanted:
            if state.turns != turn:
                return []
            if wanted in state.legal():
                event = wanted
            else:
                event = dice.outcome(state) if state.to_act == CHANCE else choose(game, "medium", state, rng)
            events, state = [*events, event], state.apply(event)
    return [(events, state)]


def _win(game: Game, positions: Positions, is_needed: Callable[[Found], bool]) -> Found | None:
    mining = mining_of(game)
    for events, view in positions:
        lines = winning_lines(mining, view)
        if lines and (found := _explained(mining, "win", events, view, lines)) and is_needed(found):
            return found
    return None


def _best(game: Game, positions: Positions, is_needed: Callable[[Found], bool], seed: str) -> Found | None:
    """The latest position is tried first, as its playouts are the shortest."""
    mining = mining_of(game)
    for events, view in reversed(positions):
        if winning_lines(mining, view) == [] and (idea := best_idea(mining, brain_of(game), view)):
            found = _explained(mining, "best", events, view, sorted([answer] for answer in idea.answers))
            if found and is_needed(found) and confirmed(mining, view, idea, f"{seed} playout"):
                return found
    return None


def _explained(mining: Mining, kind: Kind, events: list[str], view: State, lines: Lines) -> Found | None:
    """The puzzle, if a guess is unlikely to solve it and one reason covers all its solutions."""
    if len(lines) > MAX_LINES or len({line[0] for line in lines}) > MAX_ANSWER_SHARE * len(view.legal()):
        return None
    reason = reason_for(mining.reasons, view, lines)
    return Found(kind, events, view, lines, reason) if reason else None
