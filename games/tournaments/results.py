"""A tournament's results, read from its matches. A voided or declared result therefore shows at once."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from games.models import LeaveReason, Seat, Status

from . import scoring
from .models import Entrant, Table, Tournament


class SeatResult(NamedTuple):
    user: int
    place: int | None
    """None unless the match has a result that counts."""
    left: str
    has_acted: bool
    status: str


class Results:
    """Three queries, however large the field."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament

    @cached_property
    def entrants(self) -> dict[int, Entrant]:
        """By user id, in order of entry. Read after the tables, so that it has all their players."""
        self.tables  # noqa: B018
        rows = self.tournament.entrants.select_related("user").order_by("pk")
        return {entrant.user_id: entrant for entrant in rows}

    @cached_property
    def tables(self) -> list[Table]:
        """Those that have started. While a round is still being started, none of its tables."""
        rows = list(self.tournament.tables.filter(round__lte=self.tournament.round))
        unready = {table.round for table in rows if table.state == Table.State.PLANNED}
        is_cut_short = self.tournament.is_over
        return [
            table
            for table in rows
            if table.players
            and table.state != Table.State.PLANNED
            and (is_cut_short or table.round not in unready)
        ]

    @cached_property
    def rounds(self) -> dict[int, list[Table]]:
        found = defaultdict(list)
        for table in self.tables:
            found[table.round].append(table)
        return dict(found)

    @cached_property
    def seats(self) -> dict[int, list[SeatResult]]:
        """By match id."""
        self.tables  # noqa: B018  Read first, so that every table's match is found.
        found = defaultdict(list)
        rows = Seat.objects.filter(match__tournament=self.tournament).order_by("pk")
        for match, user, place, left, acted, status in rows.values_list(
            "match", "user", "place", "left", "has_acted", "match__status"
        ):
            found[match].append(
                SeatResult(user, place if status == Status.FINISHED else None, left, acted, status)
            )
        return found

    def places(self, table: Table) -> scoring.Places:
        """Empty while its match runs, and if that was voided."""
        if table.match_id is None:
            return dict.fromkeys(table.players, 1)
        return {seat.user: seat.place for seat in self.seats[table.match_id] if seat.place}

    @cached_property
    def standings(self) -> list[scoring.Standing]:
        return scoring.standings(self.entrants, [self.places(table) for table in self.tables])

    def still_in(self) -> Iterable[Entrant]:
        return (entrant for entrant in self.entrants.values() if not entrant.out)


def no_shows(tournament: Tournament) -> Counter[int]:
    """By user id: the finished matches since they last entered, where they timed out without a move."""
    entered = dict(tournament.entrants.values_list("user", "entered_at"))
    missed = Seat.objects.filter(
        match__tournament=tournament, match__status=Status.FINISHED, left=LeaveReason.TIMEOUT, has_acted=False
    )
    return Counter(
        user for user, at in missed.values_list("user", "match__started_at") if at and at >= entered[user]
    )
