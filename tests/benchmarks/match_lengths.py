"""How many turns with a choice a match takes, when the medium computer holds every seat.

Run with `python -m tests.benchmarks.match_lengths`. The results are `Game.turns` in games/catalog.py.
"""

import statistics
from random import Random

from games import bots, catalog
from games.rules.interface import CHANCE

MATCHES = 200


def turns_in_a_match(game, players, rng):
    state, turns = game.rules().start(players), set()
    while state.to_act:
        legal = state.legal()
        if state.to_act == CHANCE:
            events, weights = zip(*state.chances(), strict=True)
            event = rng.choices(events, weights)[0]
        elif len(legal) == 1:
            event = legal[0]
        else:
            turns.add((state.to_act, state.turns))
            event = bots.choose(game, "medium", state, rng)
        state = state.apply(event)
    return len(turns)


def report(game, goal, players):
    played = game.with_house_rules(players, goal)
    counts = [turns_in_a_match(played, players, Random(seed)) for seed in range(MATCHES)]
    usual, long = statistics.median(counts), statistics.quantiles(counts, n=10)[-1]
    print(
        f"{game.title}, goal {goal}, {players} players: median {usual:.0f}, 9 in 10 within {long:.0f}",
        flush=True,
    )


if __name__ == "__main__":
    for game in catalog.GAMES.values():
        for goal in (*game.rules().goals, None):
            for players in 2, 3, 4:
                report(game, goal, players)
