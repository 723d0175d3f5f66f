"""A puzzle as a record, and as a position."""

from functools import lru_cache

from games import catalog
from games.records.record import Record
from games.records.replay import final_position
from games.rules.interface import State

from . import collection


def record(game: str, puzzle: collection.Puzzle) -> Record:
    return Record(catalog.GAMES[game].rules(puzzle.rules), puzzle.players, tuple(puzzle.events))


@lru_cache(maxsize=32)
def position(game: str, number: int) -> State:
    """`number` exists. The result is kept, as the home page shows the same ones all day."""
    puzzle = collection.get(game, number)
    assert puzzle
    return final_position(record(game, puzzle))
