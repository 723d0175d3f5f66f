"""CPU time of the `strong` bot's slowest action, and of a review.

Run with `python -m tests.benchmarks.bots`. It exits 1 if an action takes over 1 s or a review over 60 s.
"""

import sys
import time
from random import Random
from statistics import median

from games.bots import choose
from games.bots.review import analyse
from games.bots.training.arena import play
from games.catalog import GAMES
from tests.support.positions import playthrough


def timed(function, *arguments):
    began = time.process_time()
    function(*arguments)
    return time.process_time() - began


def thinking_times(game, players, events):
    state = game.rules().start(players)
    for event in events:
        if state.to_act in state.seats:
            yield timed(choose, game, "strong", state.view(state.to_act), Random(0))
        state = state.apply(event)


def main():
    missed = False
    for slug, game in GAMES.items():
        for players in (2, 3, 4):
            # Easy players make long matches, with many mistakes to look into.
            events, _ = play(game, ["easy"] * players, "timing")
            times, review = list(thinking_times(game, players, events)), timed(analyse, game, players, events)
            missed |= max(times) > 1 or review > 60
            print(
                f"{slug}, {players} players, {len(events)} events: the median action takes "
                f"{median(times) * 1000:.0f} ms, the slowest {max(times) * 1000:.0f} ms; "
                f"the review {review:.1f} s"
            )
    longest = {("otrixx", 3): playthrough("otrixx-3p-limit-1")[1]}
    for slug, game in GAMES.items():
        longest[slug, 4] = max((play(game, ["random"] * 4, f"long {n}")[0] for n in range(40)), key=len)
    for (slug, players), events in longest.items():
        review = timed(analyse, GAMES[slug], players, events)
        missed |= review > 60
        print(f"{slug}, {players} players, {len(events)} events at random: the review {review:.1f} s")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
