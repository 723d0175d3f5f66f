"""Every player's rounds and tie-breaks, for a page and for a spreadsheet."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from django.utils import formats
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from config.http import spreadsheets

from . import scoring
from .results import TableRow
from .sheet import Line, Sheet, points_as_text


class Cell(NamedTuple):
    """One player's round."""

    match: int | None
    score: str
    opponents: str
    note: str


class Row(NamedTuple):
    line: Line
    cells: list[Cell | None]
    tie_breaks: list[str]


class Crosstable(Sheet):
    @cached_property
    def _table_of(self) -> dict[tuple[int, int], TableRow]:
        return {(table.round, player): table for table in self.tables for player in table.players}

    def rows(self, lines: Sequence[Line]) -> list[Row]:
        tie_breaks = {each.player: each.tie_breaks for each in self.standings}
        return [
            Row(
                line,
                [self._cell(number, line.player) for number in self.rounds],
                [points_as_text(mark) for mark in tie_breaks[line.player]],
            )
            for line in lines
        ]

    def _cell(self, round_number: int, player: int) -> Cell | None:
        table = self._table_of.get((round_number, player))
        if table is None:
            return None
        outcome, score = self.outcome(table), self._score(round_number, player)
        opponents = [other for other in table.players if other != player]
        if not opponents:
            note = _("bye")
        elif player in outcome.forfeited:
            note = _("forfeit")
        elif not outcome.places:
            note = "" if outcome.is_running else _("no result")
        elif all(other in outcome.forfeited for other in opponents):
            note = _("won by forfeit")
        else:
            note = _("entered by hand") if table.places and table.match_id else ""
        names = ", ".join(self.entrants[other].name for other in opponents)
        return Cell(table.match_id, "…" if outcome.is_running else points_as_text(score or 0), names, note)

    def _score(self, round_number: int, player: int) -> Fraction | None:
        """None where they have no result."""
        table = self._table_of.get((round_number, player))
        outcome = table and self.scored(table)
        if not outcome or not (outcome.places or len(outcome.players) == 1):
            return None
        return Fraction(scoring.score(outcome, player), scoring.POINT)

    def csv_rows(self) -> Iterator[list[object]]:
        yield [
            pgettext("CSV", "rank"),
            pgettext("CSV", "username"),
            pgettext("CSV", "points"),
            pgettext("CSV", "opponents"),
            pgettext("CSV", "beaten"),
            pgettext("CSV", "wins"),
            pgettext("CSV", "out"),
            *(pgettext("CSV", "round_%(number)d") % {"number": number} for number in self.rounds),
        ]
        for rank, player, points, tie_breaks in self.standings:
            entrant = self.entrants[player]
            yield [
                "" if player in self.unplaced else rank,
                spreadsheets.as_text(entrant.name),
                *(_decimal(Fraction(mark)) for mark in (points, *tie_breaks)),
                entrant.get_out_display(),
                *(_decimal(self._score(number, player)) for number in self.rounds),
            ]


def _decimal(number: Fraction | None) -> str:
    text = "" if number is None else f"{float(round(number, 4)):.10g}"
    return text.replace(".", formats.get_format("DECIMAL_SEPARATOR"))
