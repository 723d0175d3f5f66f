"""Rules that all games share: turn order, leaving, and their error and fact codes."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

from games.rules.interface import Ending, Fact, Illegal, Unreadable

Codes = Mapping[str, tuple[str, ...]]
"""Each code with the names of its params."""

ERRORS: Final[Codes] = {
    "unknown_verb": ("text",),  # Unreadable: the first word names no event
    "bad_event": ("text", "example"),  # Unreadable: a known verb with the wrong words after it
    "match_over": (),
    "chance_to_act": (),  # an action, or `leave`, where chance is to act
    "player_to_act": ("seat",),  # a chance event where a player is to act
    "impossible_outcome": ("event",),  # not among chance's outcomes here
    "no_such_seat": ("seat",),
    "already_left": ("seat",),
    "cannot_pass": (),
}

FACTS: Final[Codes] = {
    "first": ("seat",),
    "left": ("seat",),
    "ended": ("reason", "winners"),  # `reason` is one of the game's ENDINGS
}

_MAX_QUOTED_CHARACTERS = 40


def fact(code: str, **params: Any) -> Fact:
    return Fact(code, params)


def ending_facts(ending: Ending | None) -> list[Fact]:
    return [fact("ended", reason=ending.reason, winners=list(ending.winners))] if ending else []


def seats_for(colours: str, players: int) -> tuple[str, ...]:
    if players not in (2, 3, 4):
        raise ValueError("A match has 2, 3 or 4 players.")
    return tuple(colours[:players])


def next_seat(seats: Sequence[str], left: Sequence[str], seat: str) -> str:
    index = seats.index(seat) + 1
    while seats[index % len(seats)] in left:
        index += 1
    return seats[index % len(seats)]


def add_leaver(seats: Sequence[str], left: tuple[str, ...], seat: str) -> tuple[str, ...]:
    if seat not in seats:
        raise Illegal("no_such_seat", seat=seat)
    if seat in left:
        raise Illegal("already_left", seat=seat)
    return (*left, seat)


def unreadable(text: str, examples: Mapping[str, str]) -> Unreadable:
    """The error for text that is not an event. `examples` has a well-formed event for each verb."""
    words = text.split()
    quoted = "".join(c if c.isprintable() else "?" for c in " ".join(words)[:_MAX_QUOTED_CHARACTERS])
    if words and (example := examples.get(words[0].lower())):
        return Unreadable("bad_event", text=quoted, example=example)
    return Unreadable("unknown_verb", text=quoted)
