"""A short key for the pieces on a board, by which a copy of a running match is recognised."""

import hashlib

from games import catalog
from games.rules.interface import State

MIN_EVENTS = 12
"""Before that, matches often have the same pieces by chance."""


def position_key(game: str, state: State) -> str:
    layout = catalog.GAMES[game].board.layout(state.view(None))
    return hashlib.sha256(f"{game}:{len(state.seats)}:{layout}".encode()).hexdigest()[:16]
