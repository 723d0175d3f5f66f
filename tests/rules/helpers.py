"""What the tests of both games share."""

import random

import pytest

from games.rules.interface import CHANCE, Illegal


def play(state, *events):
    for event in events:
        assert event.startswith("leave") or event in state.legal()
        state = state.apply(event)
    return state


def refusal(state, event):
    """The code and params that `event` is refused with. It must not be listed as legal either."""
    assert event not in state.legal()
    with pytest.raises(Illegal) as raised:
        state.apply(event)
    return raised.value.code, raised.value.params


def facts_of(state, event):
    return dict(state.facts(event, state.apply(event)))


def verbs(state):
    return {event.split()[0] for event in state.legal()}


def random_match(rules, players, seed, leaving=0.002):
    """Yields (before, event, after). It picks a verb first, so that rare verbs are played too."""
    generator = random.Random(seed)
    state = rules.start(players)
    while state.to_act:
        if state.to_act == CHANCE:
            events, weights = zip(*state.chances(), strict=True)
            event = generator.choices(events, weights)[0]
        elif generator.random() < leaving:
            event = f"leave {generator.choice(state.remaining)}"
        else:
            verb = generator.choice(sorted(verbs(state)))
            event = generator.choice([event for event in state.legal() if event.split()[0] == verb])
        before, state = state, state.apply(event)
        yield before, event, state
