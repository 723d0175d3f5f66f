"""Events per CPU-second in uniformly random play: list the legal events, choose one, apply it.

Run with `python -m tests.benchmarks.engines`. It exits 1 if two-player play misses its floor.
"""

import argparse
import random
import sys
import time

from games.rules import ditic, otrixx

FLOORS = {otrixx.RULES: 70_000, ditic.RULES: 30_000}


def events_per_second(rules, players, seconds):
    choose = random.Random(1).choice
    events, began = 0, time.process_time()
    while time.process_time() - began < seconds:
        state = rules.start(players)
        while legal := state.legal():
            state = state.apply(choose(legal))
            events += 1
    return events / (time.process_time() - began)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=3, help="CPU time for each figure")
    seconds = parser.parse_args().seconds
    missed = False
    for rules, floor in FLOORS.items():
        rates = {players: events_per_second(rules, players, seconds) for players in (2, 3, 4)}
        figures = ", ".join(f"{rate:,.0f} with {players}" for players, rate in rates.items())
        print(f"{rules.name}: {figures} players; {rates[2] / floor:.2f} × the floor of {floor:,}")
        missed |= rates[2] < floor
    return missed


if __name__ == "__main__":
    sys.exit(main())
