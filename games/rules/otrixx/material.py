"""Tokens. A token is two letters, the colour on top first."""

from itertools import combinations, permutations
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
