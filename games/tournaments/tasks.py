"""Pairing as a search process runs it, so that it never holds the server's interpreter."""

from collections.abc import Mapping, Sequence

from games.thinking.messages import Progress

from . import pairing


def swiss(
    progress: Progress,
    points: Mapping[int, int],
    earlier: Sequence[Sequence[int]],
    seats: int,
    later_rounds: int,
    seed: int,
) -> list[pairing.Round]:
    tables = pairing.swiss(points, earlier, seats, seed, later_rounds)
    return [tables] if tables else []


def round_robin(progress: Progress, players: Sequence[int], seats: int, seed: int) -> list[pairing.Round]:
    return pairing.round_robin(players, seats, seed)
