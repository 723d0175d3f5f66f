"""Events as text."""

import re
from functools import lru_cache
from typing import Final, NamedTuple

from games.rules.common import unreadable
from games.rules.ditic.grid import START, XY
from games.rules.ditic.material import ACTION_FACES, BASE_FACE, COLOURS, TILES


class Event(NamedTuple):
    verb: str
    at: XY = START
    """The tile's place, or the point that a die leaves."""
    to: XY = START
    word: str = ""
    """The seat, tile, face or action die's face."""


EXAMPLES: Final = {
    "first": "first R",
    "free": "free 1,1 2,2",
    "step": "step 1,1 2,1",
    "draw": "draw",
    "drawn": "drawn RBKW/RKBW",
    "lay": "lay 1,0 KWRB",
    "roll": "roll turn",
    "turn": "turn 1,0 WRBK",
    "flip": "flip 1,0",
    "lift": "lift 1,0",
    "pass": "pass",
    "leave": "leave R",
}

# For each verb: how many coordinates follow it, then the words that may end the line.
_ARGUMENTS: Final[dict[str, tuple[int, tuple[str, ...]]]] = {
    "first": (0, tuple(COLOURS)),
    "free": (2, ()),
    "step": (2, ()),
    "draw": (0, ()),
    "drawn": (0, TILES),
    "lay": (1, tuple(BASE_FACE)),
    "roll": (0, ACTION_FACES),
    "turn": (1, tuple(BASE_FACE)),
    "flip": (1, ()),
    "lift": (1, ()),
    "pass": (0, ()),
    "leave": (0, tuple(COLOURS)),
}

_NUMBER = r"(0|-?[1-9][0-9]{0,5})"
_XY = re.compile(f"{_NUMBER},{_NUMBER}")
_SPACED_MARK = re.compile(r" ?([,/]) ?")


def read_xy(text: str) -> XY | None:
    found = _XY.fullmatch(text)
    return (int(found[1]), int(found[2])) if found else None


@lru_cache(maxsize=16384)
def parse(text: str) -> Event:
    verb, *words = text.split(" ")
    if verb in _ARGUMENTS:
        count, last_words = _ARGUMENTS[verb]
        points = [point for word in words[:count] if (point := read_xy(word))]
        right_length = len(points) == count and len(words) == count + bool(last_words)
        if right_length and (not last_words or words[-1] in last_words):
            at, to = [*points, START, START][:2]
            return Event(verb, at, to, words[-1] if last_words else "")
    raise unreadable(text, EXAMPLES)


def normalise(text: str) -> str:
    # Word processors turn a typed hyphen into a dash or a minus sign.
    tidy = _SPACED_MARK.sub(r"\1", " ".join(text.split())).replace("−", "-").replace("–", "-")
    verb, space, rest = tidy.lower().partition(" ")
    event = verb + space + (rest if verb == "roll" else rest.upper())
    parse(event)
    return event
