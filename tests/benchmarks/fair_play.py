"""How soon screening lists a cheat, and how often it lists an honest player.

Run with `python -m tests.benchmarks.fair_play`. Simulated players meet at random. Accounts are then made by
drawing each player's matches again and again, which keeps the run short. `Game.usual_agreement` in
games/catalog.py comes from `--seed 1`, so the matches of any other seed are held out.
"""

import argparse
import sys
from collections import defaultdict
from random import Random
from statistics import median

from games.bots import agreement, brain_of, choose, evidence
from games.bots.training import arena
from games.catalog import GAMES

HONEST = ("1", "2", "3", "4", "5", "easy", "medium")
HONEST_ACCOUNTS, CHEATS_OF_A_KIND, MATCHES = 200, 100, 15
MAX_HONEST_LISTED = 1
# Screening looks at the first two, and knows nothing of the third.
HARDNESS = {
    "closest": lambda view, difficulty: difficulty.closeness,
    "costliest": lambda view, difficulty: difficulty.median_loss,
    "widest": lambda view, difficulty: len(view.legal()),
}
CHEATS = ("8", *(f"{level}+{kind}" for kind in HARDNESS for level in ("1", "5")))


class Consulting:
    """Plays as `level`, but as level 8 in the hardest third of the real decisions that it has met so far."""

    def __init__(self, game, level, kind):
        self.game, self.level, self.hardness, self.met = game, level, HARDNESS[kind], []

    def __call__(self, view, rng):
        level = self.level
        if difficulty := agreement.difficulty(brain_of(self.game), view):
            self.met.append((self.hardness(view, difficulty), rng.random()))
            if sum(each > self.met[-1] for each in self.met) < len(self.met) / 3:
                level = "8"
        return choose(self.game, level, view, rng)


def screened_matches(game, players, names, seats, seed):
    """Each player's counts, match by match."""
    contestants = {name: Consulting(game, *name.split("+")) if "+" in name else name for name in names}
    queue = [name for name in names for _ in range(seats if name in HONEST else seats // 2)]
    Random(f"fair play {seed}").shuffle(queue)
    found = defaultdict(list)
    for first in range(0, len(queue) - players + 1, players):
        table = queue[first : first + players]
        events, _ = arena.play(game, [contestants[name] for name in table], f"fair play {seed} {first}")
        for name, measured in zip(table, agreement.measure(game, players, events).values(), strict=True):
            found[name].append(measured.counts)
    return found


def matches_until_listed(game, pool, rng):
    """None if the account is never listed. It is looked at after each match, as on the site."""
    played = rng.choices(pool, k=MATCHES)
    for number in range(1, MATCHES + 1):
        if evidence.strength(evidence.total(played[:number]), game.usual_agreement) > 0:
            return number
    return None


def report(game, found, seed):
    """Returns whether the targets are met."""
    rng, is_met = Random(seed), True
    honest = [name for name in HONEST if name in found]
    accounts = [honest[number % len(honest)] for number in range(HONEST_ACCOUNTS)]
    listed = [name for name in accounts if matches_until_listed(game, found[name], rng)]
    for name in sorted(found, key=[*HONEST, *CHEATS].index):
        close, costly = evidence.total(found[name])
        line = f"{game.slug}, {name:11} {len(found[name])} matches: close {close.rate.rate:.0%}"
        line += f" of {close.decisions}, costly {costly.rate.rate:.0%}"
        if name in CHEATS:
            limit = 3 if name == "8" else MATCHES
            needed = [matches_until_listed(game, found[name], rng) or 99 for _ in range(CHEATS_OF_A_KIND)]
            in_time = sum(each <= limit for each in needed)
            line += f"; {in_time} of {len(needed)} listed within {limit}, half within {median(needed):.0f}"
            is_met &= in_time == len(needed)
        print(line)
    print(f"{game.slug}: {len(listed)} of {len(accounts)} honest accounts listed {listed}", flush=True)
    return is_met and len(listed) <= MAX_HONEST_LISTED


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", choices=list(GAMES))
    parser.add_argument("--players", type=int, choices=(2, 3, 4), default=2)
    parser.add_argument("--only", nargs="+", choices=(*HONEST, *CHEATS), default=(*HONEST, *CHEATS))
    parser.add_argument("--seats", type=int, default=32, help="for each honest player; cheats get half")
    parser.add_argument("--seed", type=int, default=2)
    options = parser.parse_args()
    is_met = True
    for game in [GAMES[options.game]] if options.game else GAMES.values():
        found = screened_matches(game, options.players, options.only, options.seats, options.seed)
        is_met &= report(game, found, options.seed)
    sys.exit(not is_met)


if __name__ == "__main__":
    main()
