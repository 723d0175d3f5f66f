"""What each level loses for each real decision, by the review's count, and how well one match tells it.

Run with `python -m tests.benchmarks.grades`. Each level plays against itself, and every seat of every match
is one grade. The smoothed averages are `Game.level_losses` in games/catalog.py. The other columns grade the
same seats by the catalog's figures, so run it with another `--seed` to check those.
"""

import argparse
from statistics import fmean, median

import numpy as np

from games.bots import ALL_LEVELS, NUMBERED_EQUIVALENTS, NUMBERED_LEVELS, review
from games.bots.training import arena
from games.catalog import GAMES
from games.reviews.grades import read


def grades_of(game, level, players, matches, seed):
    found = []
    for number in range(matches):
        events, _ = arena.play(game, [level] * players, f"grades {seed} {level} {number}")
        found += review.analyse(game, players, events)["grades"].values()
    return found


def report(game, level, players, matches, seed):
    found = grades_of(game, level, players, matches, seed)
    line = f"{game.slug}, {players} players, level {level}: {len(found)} grades"
    line += f", {median(each['decisions'] for each in found):.0f} decisions"
    line += f", loss {100 * fmean(each['loss'] for each in found):.2f}"
    if players in game.level_losses:
        true = int(NUMBERED_EQUIVALENTS.get(level, level))
        told = [read(game, players, each) for each in found]
        line += f"; graded {fmean(each.level for each in told):.1f}"
        line += f", within one level {fmean(abs(each.level - true) <= 1 for each in told):.0%}"
        line += f", within two {fmean(abs(each.level - true) <= 2 for each in told):.0%}"
        line += f", in the range {fmean(each.lowest <= true <= each.highest for each in told):.0%}"
    print(line, flush=True)
    return 100 * fmean(each["loss"] for each in found)


def smoothed(losses):
    """Levels 1 to 7 differ in one number, so a parabola takes the noise out of them. Level 8 searches."""
    fitted = np.polynomial.Polynomial.fit(range(7), losses[:7], 2)(np.arange(7))
    return tuple(round(float(loss), 2) for loss in (*fitted, losses[7]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", choices=list(GAMES))
    parser.add_argument("--players", type=int, nargs="+", choices=(2, 3, 4), default=(2, 3, 4))
    parser.add_argument("--levels", nargs="+", choices=ALL_LEVELS, default=NUMBERED_LEVELS)
    parser.add_argument("--seats", type=int, default=24, help="how many to grade at each level")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for slug in [options.game] if options.game else GAMES:
        for players in options.players:
            matches = options.seats // players
            losses = [report(GAMES[slug], level, players, matches, options.seed) for level in options.levels]
            if tuple(options.levels) == NUMBERED_LEVELS:
                print(f"{slug}, {players} players, smoothed: {smoothed(losses)}")


if __name__ == "__main__":
    main()
