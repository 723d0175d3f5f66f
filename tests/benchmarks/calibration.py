"""Whether the bots' winning chances come true, in self-play matches that training never saw.

Run with `python -m tests.benchmarks.calibration`. Every seat's chance at every decision is one forecast:
the same figure that a review draws there. It exits 1 if a tenth is more than 7 points out.
"""

import argparse
import sys
from itertools import cycle, islice
from statistics import fmean

from games.bots import brain_of
from games.bots.network import judge_for, shares
from games.bots.training.arena import SeededChance
from games.catalog import GAMES
from games.management.arguments import add_house_rules
from games.rules.interface import CHANCE

TOLERANCE = 0.07
MIN_FORECASTS = 200
"""A tenth with fewer is printed, but its gap is mostly chance."""


def forecasts(game, players, seed):
    """One match's forecasts, each with the share of the win that its seat went on to get."""
    brain, state, dice = brain_of(game), game.rules().start(players), SeededChance(seed)
    judge, made = judge_for(brain, state), []
    while seat := state.to_act:
        if seat == CHANCE:
            state = state.apply(dice.outcome(state))
            continue
        options = brain.options(state.view(seat))
        chances = judge(options)
        best = chances[:, state.seats.index(seat)].argmax()
        made.append(chances[best].tolist())
        state = state.apply(options.actions[best])
    result = shares(state.seats, state.ending.winners).tolist()
    # Own dice may favour a seat, and in the sum its errors would cancel the others'.
    counted = 1 if game.rules().favoured(players, state.house.faces) else players
    return [pair for chances in made for pair in zip(chances[:counted], result, strict=False)]


def report(slug, options):
    """Print the table, and return its largest gap."""
    tenths, gaps = {}, []
    for number, players in enumerate(islice(cycle(options.players), options.matches)):
        game = GAMES[slug].with_house_rules(players, options.goal, options.faces)
        for chance, result in forecasts(game, players, f"calibration {options.seed} {number}"):
            tenths.setdefault(min(int(chance * 10), 9), []).append((chance, result))
    print(f"{slug}, {options.matches} matches\n from  forecasts  predicted  observed")
    for tenth, pairs in sorted(tenths.items()):
        predicted, observed = map(fmean, zip(*pairs, strict=True))
        gaps += [abs(observed - predicted)] * (len(pairs) >= MIN_FORECASTS)
        print(f"{tenth / 10:5.0%} {len(pairs):10} {predicted:10.1%} {observed:9.1%}")
    return max(gaps)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", choices=list(GAMES))
    parser.add_argument("--players", type=int, nargs="+", choices=(2, 3, 4), default=(2, 3, 2, 4))
    parser.add_argument("--matches", type=int, default=400)
    parser.add_argument("--seed", type=int, default=1)
    add_house_rules(parser)
    options = parser.parse_args()
    slugs = [options.game] if options.game else GAMES
    worst = max(report(slug, options) for slug in slugs)
    print(f"The largest gap is {worst * 100:.1f} points.")
    return int(worst > TOLERANCE)


if __name__ == "__main__":
    sys.exit(main())
