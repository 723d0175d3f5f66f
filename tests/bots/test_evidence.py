from random import Random

import pytest

from games.bots import agreement, choose, evidence
from games.bots.evidence import Count, Counts, Usual
from games.bots.training import arena
from games.catalog import GAMES

USUAL = Usual(close=0.35, costly=0.6)


@pytest.mark.parametrize(
    ("close", "costly", "is_listed"),
    [
        (Count(), Count(), False),
        (Count(4, 4), Count(4, 4), False),
        (Count(8, 8), Count(0, 8), True),
        (Count(50, 120), Count(80, 120), False),
        (Count(30, 120), Count(100, 120), True),
    ],
)
def test_a_listing_needs_a_high_rate_and_enough_decisions(close, costly, is_listed):
    assert (evidence.strength(Counts(close, costly), USUAL) > 0) == is_listed


def test_in_ditic_level_8_always_agrees_and_easy_seldom_does():
    game = GAMES["ditic"]
    state, events, dice, rng = game.rules().start(2), [], arena.SeededChance("agreement"), Random(1)
    first, second = state.seats
    while len(events) < 110:
        if state.to_act not in state.seats:
            events.append(dice.outcome(state))
        else:
            events.append(choose(game, "8" if state.to_act == first else "easy", state, rng))
        state = state.apply(events[-1])
    found = agreement.measure(game, 2, [*events, f"leave {second}"], first_event=10)
    close, costly = found[first].counts
    assert close == costly == (len(found[first].real) // 3,) * 2
    assert (close.decisions > 3, min(found[first].real) >= 10) == (True, True)
    assert found[second].counts.close.rate.rate < 0.5
