"""Plays matches between bots, and computes win rates."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Final

from games.bots import ALL_LEVELS, Game, choose
from games.bots.rates import Rate, rate_of
from games.rules.interface import CHANCE, State

CONTESTANTS: Final = ("random", *ALL_LEVELS)
Chooser = Callable[[State, Random], str]


class SeededChance:
    """Seeded chance. Each kind of event has its own stream, so that matches on one seed roll the same
    numbers and draw the same tiles, however differently they are played."""

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._streams: dict[str, Random] = {}

    def outcome(self, state: State) -> str:
        events, weights = zip(*state.chances(), strict=True)
        kind = events[0].split()[0]
        if kind not in self._streams:
            self._streams[kind] = Random(f"{self._seed} {kind}")
        return self._streams[kind].choices(events, weights)[0]


def play(game: Game, levels: Sequence[str | Chooser], seed: str) -> tuple[list[str], State]:
    """The events and the final position of one match. `levels` has a contestant for each seat."""
    state = game.rules().start(len(levels))
    level_of = dict(zip(state.seats, levels, strict=True))
    dice, rng, events = SeededChance(seed), Random(seed), []
    while seat := state.to_act:
        if seat == CHANCE:
            event = dice.outcome(state)
        elif len(legal := state.legal()) == 1 or level_of[seat] == "random":
            event = rng.choice(legal)
        else:
            level, view = level_of[seat], state.view(seat)
            event = level(view, rng) if callable(level) else choose(game, level, view, rng)
        events.append(event)
        state = state.apply(event)
    return events, state


def contest(game: Game, level: str, opponent: str, players: int, seed: int) -> Iterator[float]:
    """`level`'s share of the win in match after match. It takes each seat in turn on the same dice."""
    number = 0
    while True:
        dice_number, place = divmod(number, players)
        levels = [level if index == place else opponent for index in range(players)]
        _, state = play(game, levels, f"arena {seed} {dice_number}")
        winners = state.ending.winners if state.ending else ()
        yield 1 / len(winners) if state.seats[place] in winners else 0.0
        number += 1


def win_rate(shares: Sequence[float]) -> Rate:
    """The mean, with its 95% interval."""
    return rate_of(sum(shares), len(shares))
