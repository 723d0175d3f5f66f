"""Points, tie-breaks and ranks. Pure functions. docs/players/tournaments.md explains them."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

Places = Mapping[int, int]
"""One table's result, by player. A table of one is a bye."""


class Standing(NamedTuple):
    rank: int
    player: int
    points: Fraction
    tie_breaks: tuple[Fraction, Fraction, int]
    """Opponents' points, beaten opponents' points, and wins."""


def score(places: Places, player: int) -> Fraction:
    """The share of the table that the player finished ahead of, a tie counting half. A bye scores 1."""
    results = _results(places, player).values()
    return _mean(list(results)) if results else Fraction(1)


def standings(players: Iterable[int], tables: Sequence[Places]) -> list[Standing]:
    """Best first. Players who are equal in everything share a rank, and keep the order of `players`."""
    own: dict[int, list[Places]] = {player: [] for player in players}
    for places in tables:
        for player in places:
            own[player].append(places)
    points = {player: sum((score(each, player) for each in own[player]), Fraction()) for player in own}
    marks = {player: (points[player], _tie_breaks(player, own[player], points)) for player in own}
    found: list[Standing] = []
    for position, player in enumerate(sorted(own, key=marks.__getitem__, reverse=True), 1):
        tied = found and marks[found[-1].player] == marks[player]
        found.append(Standing(found[-1].rank if tied else position, player, *marks[player]))
    return found


def _tie_breaks(
    player: int, tables: Sequence[Places], points: Mapping[int, Fraction]
) -> tuple[Fraction, Fraction, int]:
    """A match adds the mean over its opponents, so a larger table counts no more. A bye adds nothing."""
    matches = [results for places in tables if (results := _results(places, player))]
    met = (_mean([points[other] for other in results]) for results in matches)
    beaten = (_mean([points[other] * result for other, result in results.items()]) for results in matches)
    return sum(met, Fraction()), sum(beaten, Fraction()), sum(min(each.values()) == 1 for each in matches)


def _results(places: Places, player: int) -> dict[int, Fraction]:
    """Against each opponent: 1 for finishing ahead, a half for level, 0 for behind."""
    own = places[player]
    return {
        other: Fraction((own < place) + (own <= place), 2)
        for other, place in places.items()
        if other != player
    }


def _mean(values: Sequence[Fraction]) -> Fraction:
    return sum(values, Fraction()) / len(values)
