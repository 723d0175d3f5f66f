"""Legal logs that last far longer than real ones."""

import random

SEED = 2
"""With it, DiTiC lasts for over 10,000 events."""


def long_log(rules, length, players=4):
    """Up to `length` events, after which the match goes on. Otrixx's limit on turns comes at about 2,500."""
    shuffle, state, events = random.Random(SEED).shuffle, rules.start(players), []
    haste = {"otrixx": _otrixx_haste, "ditic": _ditic_haste}[rules.name]
    while len(events) < length:
        legal = sorted(state.legal())
        shuffle(legal)
        event = min(legal, key=lambda event: haste(state, state.apply(event)))
        state = state.apply(event)
        if state.ending:
            break
        events.append(event)
    return events


def _otrixx_haste(before, after):
    return bool(after.ending), len(after.won)


def _ditic_haste(before, after):
    """Draw or take only when the match would otherwise end. A 1 has a free step, so one more event a turn."""
    is_quiet = after.phase != "drawing" and len(after.dice) >= len(before.dice)
    is_due = before.quiet_turns_left < 3 and not before.eventful
    ones = [die.colour for die in after.dice.values() if die.value == 1]
    turns = after.turns - before.turns
    return bool(after.ending), is_quiet == is_due, -len(set(ones)), -len(after.crossings), -len(ones), turns
