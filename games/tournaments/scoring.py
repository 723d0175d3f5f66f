"""Points, tie-breaks and ranks. Pure functions. docs/players/tournaments.md explains them.

Sums are kept in whole numbers, since fractions are too slow for 256 players and a result a second.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Final, NamedTuple

POINT: Final = 12
"""A score is a number of halves over 1, 2 or 3 opponents, so always a whole number of twelfths."""
_TABLE: Final = 6
"""A table's weight in a tie-break, which its 1, 2 or 3 opponents share."""


class Outcome(NamedTuple):
    """What came of one table. A table of one is a bye."""

    round: int
    players: Sequence[int]
    places: Mapping[int, int]
    """Empty unless it has a result that counts."""
    forfeited: Collection[int] = ()
    is_running: bool = False


class Standing(NamedTuple):
    rank: int
    player: int
    points: Fraction
    tie_breaks: tuple[Fraction, Fraction, int]
    """Opponents' points, beaten opponents' points, and wins."""


def halves(outcome: Outcome, player: int) -> dict[int, int]:
    """Against each opponent: 2 for finishing ahead, 1 for level, 0 for behind and for a forfeit."""
    if not outcome.places:
        return {}
    own, came = outcome.places[player], player not in outcome.forfeited
    return {
        other: (own < place) + (own <= place) if came else 0
        for other, place in outcome.places.items()
        if other != player
    }


def score(outcome: Outcome, player: int) -> int:
    """In twelfths: the share of the table that the player finished ahead of. A bye scores a point."""
    if len(outcome.players) == 1:
        return POINT
    results = halves(outcome, player)
    return POINT // 2 * sum(results.values()) // len(results) if results else 0


def points(players: Iterable[int], outcomes: Iterable[Outcome]) -> dict[int, int]:
    """In twelfths."""
    found = dict.fromkeys(players, 0)
    for outcome in outcomes:
        for player in outcome.players:
            found[player] += score(outcome, player)
    return found


def standings(
    players: Iterable[int], outcomes: Sequence[Outcome], *, is_swiss: bool, last: Collection[int] = ()
) -> list[Standing]:
    """Best first, and then those who are `last` whatever they scored.

    Players who are equal in everything share a rank, and keep the order of `players`.
    """
    own: dict[int, list[Outcome]] = {player: [] for player in players}
    for outcome in outcomes:
        for player in outcome.players:
            own[player].append(outcome)
    scored, rounds = points(own, outcomes), max((each.round for each in outcomes), default=0)
    worth = {p: scored[p] + (_draws_after_leaving(p, own[p], rounds) if is_swiss else 0) for p in own}
    marks = {}
    for player, tables in own.items():
        stand_in = scored[player] if is_swiss else None
        met, beaten, wins = _tie_breaks(player, tables, worth, stand_in)
        met += (stand_in or 0) * _TABLE * (rounds - len(tables))
        marks[player] = (player not in last, scored[player], met, beaten, wins)
    found: list[Standing] = []
    for position, player in enumerate(sorted(own, key=marks.__getitem__, reverse=True), 1):
        _is_placed, total, met, beaten, wins = marks[player]
        rank = found[-1].rank if found and marks[found[-1].player] == marks[player] else position
        tie_breaks = (Fraction(met, POINT * _TABLE), Fraction(beaten, 2 * POINT * _TABLE), wins)
        found.append(Standing(rank, player, Fraction(total, POINT), tie_breaks))
    return found


def _draws_after_leaving(player: int, tables: Sequence[Outcome], rounds: int) -> int:
    """FIDE 16.3: for their opponents' sake, each round after the last that they came to counts as a draw."""
    last_present = max((each.round for each in tables if player not in each.forfeited), default=0)
    return (rounds - last_present) * POINT // 2


def _tie_breaks(
    player: int, tables: Sequence[Outcome], worth: Mapping[int, int], stand_in: int | None
) -> tuple[int, int, int]:
    """FIDE 16.4: where the player did not play, an opponent with `stand_in` points takes the place.

    Without one, as in a round robin (FIDE 15.2), forfeits count as played and byes add nothing.
    """
    met = beaten = wins = 0
    for outcome in tables:
        results = halves(outcome, player)
        wins += bool(results) and min(results.values()) == 2
        for other, result in results.items():
            is_forfeit = player in outcome.forfeited or other in outcome.forfeited
            theirs = stand_in if is_forfeit and stand_in is not None else worth[other]
            met += theirs * _TABLE // len(results)
            beaten += theirs * result * _TABLE // len(results)
        if stand_in and not results and not outcome.is_running:
            met += stand_in * _TABLE
            if len(outcome.players) == 1:  # A bye is a win, of two halves.
                beaten += stand_in * _TABLE * 2
    return met, beaten, wins
