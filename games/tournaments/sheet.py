"""What a tournament's page and its download show."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from django.db.models import Prefetch
from django.template.defaultfilters import floatformat

from config.http import spreadsheets
from games.models import Match, Seat, Status

from . import scoring
from .models import Entrant, Table
from .results import Results

MAX_BOARDS = 16


class Cell(NamedTuple):
    """One player's round."""

    match: int | None
    """None for a bye."""
    score: Fraction | None
    """None while it runs, and if it was voided."""
    opponents: list[tuple[int, str]]
    """Each one's line in the standings, and how the player finished against them: +, = or −."""
    note: str
    """The word "forfeit" if the player left before moving, "voided", or nothing."""


class Row(NamedTuple):
    line: int
    standing: scoring.Standing
    entrant: Entrant
    cells: list[Cell | None]


class Sheet(Results):
    @cached_property
    def rows(self) -> list[Row]:
        line_of = {standing.player: line for line, standing in enumerate(self.standings, 1)}
        cells = {
            (table.round, player): self._cell(table, player, line_of)
            for table in self.tables
            for player in table.players
        }
        return [
            Row(line, each, self.entrants[each.player], [cells.get((n, each.player)) for n in self.rounds])
            for line, each in enumerate(self.standings, 1)
        ]

    def _cell(self, table: Table, player: int, line_of: dict[int, int]) -> Cell:
        places = self.places(table)
        own = next((seat for seat in self.seats.get(table.match_id or 0, ()) if seat.user == player), None)

        def sign(other: int) -> str:
            return (
                "+=−"[(places[player] >= places[other]) + (places[player] > places[other])] if places else ""
            )

        is_voided = own is not None and own.status == Status.VOIDED
        return Cell(
            table.match_id,
            scoring.score(places, player) if places else None,
            [(line_of[other], sign(other)) for other in table.players if other != player],
            "voided" if is_voided else "forfeit" if own and own.left and not own.has_acted else "",
        )

    def csv_rows(self) -> Iterator[list[object]]:
        rounds = [f"round_{number}" for number in self.rounds]
        yield ["rank", "username", "points", "opponents", "beaten", "wins", "out", *rounds]
        for _, standing, entrant, cells in self.rows:
            name = spreadsheets.as_text(entrant.name)
            marks = [_decimal(Fraction(mark)) for mark in (standing.points, *standing.tie_breaks)]
            yield [standing.rank, name, *marks, entrant.out, *(_decimal(c and c.score) for c in cells)]


def points_as_text(number: Fraction | int) -> str:
    """Two decimals at most, and no more than it needs."""
    return floatformat(float(number), 0 if number % 1 == 0 else 1 if number * 10 % 1 == 0 else 2)


def _decimal(number: Fraction | None) -> str:
    return "" if number is None else f"{float(round(number, 4)):.10g}"


def boards_of(tournament_id: int, round_number: int) -> list[Table]:
    """A round's tables that have a match, with its seats. Three queries."""
    tables = Table.objects.filter(tournament=tournament_id, round=round_number, match__isnull=False)
    matches = Match.objects.prefetch_related(Prefetch("seats", Seat.objects.select_related("user")))
    return list(tables.prefetch_related(Prefetch("match", matches)))
