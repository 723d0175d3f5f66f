"""Events as text. There are few possible events, so parsing is a lookup in a table of all of them."""

from itertools import product
from typing import Final, NamedTuple

from games.rules.common import unreadable
from games.rules.otrixx.board import CELL_NAMES, NEIGHBOURS
from games.rules.otrixx.dice import possible_faces
from games.rules.otrixx.material import COLOURS, TOKENS


class Event(NamedTuple):
    verb: str
    cell: int = -1
    """Where a token is placed, flipped or moved to."""
    origin: int = -1
    words: tuple[str, ...] = ()
    """The token placed, the seat named or the faces rolled."""


PLACES: Final = {token: tuple(f"place {name} {token}" for name in CELL_NAMES) for token in TOKENS}
FLIPS: Final = tuple(f"flip {name}" for name in CELL_NAMES)
MOVES: Final = tuple(
    tuple((cell, f"move {name} {CELL_NAMES[cell]}") for cell in NEIGHBOURS[origin])
    for origin, name in enumerate(CELL_NAMES)
)

_EVENTS: Final = {
    "pass": Event("pass"),
    **{f"{verb} {seat}": Event(verb, words=(seat,)) for verb in ("first", "leave") for seat in COLOURS},
    **{
        f"roll {' '.join(faces)}": Event("roll", words=faces)
        for dice in (1, 2)
        for faces in product(possible_faces(4), repeat=dice)
    },
    **{
        text: Event("place", cell, words=(token,))
        for token, texts in PLACES.items()
        for cell, text in enumerate(texts)
    },
    **{text: Event("flip", cell) for cell, text in enumerate(FLIPS)},
    # Includes moves to distant cells, so that they are refused as illegal and not as unreadable.
    **{
        f"move {origin_name} {name}": Event("move", cell, origin)
        for origin, origin_name in enumerate(CELL_NAMES)
        for cell, name in enumerate(CELL_NAMES)
    },
}

EXAMPLES: Final = {
    "first": "first W",
    "roll": "roll flip",
    "place": "place e5 WP",
    "move": "move e5 f6",
    "flip": "flip e5",
    "pass": "pass",
    "leave": "leave W",
}


def parse(text: str) -> Event:
    try:
        return _EVENTS[text]
    except KeyError:
        raise unreadable(text, EXAMPLES) from None


def normalise(text: str) -> str:
    words = text.lower().split()
    event = " ".join(word.upper() if len(word) <= 2 and word.isalpha() else word for word in words)
    if event not in _EVENTS:
        raise unreadable(text, EXAMPLES)
    return event
