"""Tokens and dice. A token is two letters, the colour on top first."""

from collections import Counter
from itertools import combinations, permutations, product
from typing import Final

COLOURS: Final = "WPGY"
TOKENS: Final = tuple(up + down for up, down in permutations(COLOURS, 2))

PAIRS: Final = tuple(one + other for one, other in combinations(COLOURS, 2))
"""The kinds of token, in the order of `Position.pot`."""

PAIR_OF: Final = {token: index for index, pair in enumerate(PAIRS) for token in (pair, pair[::-1])}

FULL_POT: Final = {
    players: tuple(each if set(pair) <= set(COLOURS[:players]) else 0 for pair in PAIRS)
    for players, each in ((2, 30), (3, 6), (4, 6))
}

DICE: Final[dict[int, tuple[tuple[str, ...], ...]]] = {
    2: (("W", "P", "move", "move", "flip", "joker"),),
    3: (("W", "P", "G", "move", "flip", "joker"),),
    4: (("W", "P", "G", "Y", "move", "joker"), ("W", "P", "G", "Y", "flip", "joker")),
}

ROLLS: Final = {
    players: tuple(sorted(Counter("roll " + " ".join(faces) for faces in product(*dice)).items()))
    for players, dice in DICE.items()
}


def powers(players: int, die: int, face: str) -> tuple[str, ...]:
    """The powers that a face gives. A power is one thing to do: a colour to place, "move" or "flip"."""
    if face != "joker":
        return (face,)
    return tuple(dict.fromkeys(other for other in DICE[players][die] if other != "joker"))
