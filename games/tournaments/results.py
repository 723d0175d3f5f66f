"""A tournament's results, read from its tables and matches, so that a change to one shows at once."""

from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q

from games.models import EndReason, LeaveReason, Seat, Status

from . import scoring
from .models import Entrant, Table, Tournament


def is_moderated(status: str, end_reason: str) -> bool:
    """Whether a moderator has decided a match."""
    return status == Status.VOIDED or end_reason == EndReason.DECLARED


class TableRow(NamedTuple):
    """A `Table`'s columns. Thousands of models would take too long to make."""

    round: int
    number: int
    players: list[int]
    withdrawn: list[int] | None
    match_id: int | None
    state: str
    places: list[int | None] | None


class SeatRow(NamedTuple):
    user_id: int
    place: int | None
    left: str
    has_acted: bool
    status: str
    end_reason: str

    @property
    def has_forfeited(self) -> bool:
        """A moderator's result stands, whoever had left."""
        is_gone = bool(self.left) or self.end_reason == EndReason.NO_SHOW
        return is_gone and not self.has_acted and not is_moderated(self.status, self.end_reason)


class Results:
    """Three queries, however large the field. Players are known by `Entrant.player`."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament

    @cached_property
    def entrants(self) -> dict[int, Entrant]:
        """In order of entry. Read after the tables, so that it has all their players."""
        self.tables  # noqa: B018
        rows = self.tournament.entrants.select_related("user").order_by("pk")
        return {entrant.player: entrant for entrant in rows}

    @cached_property
    def tables(self) -> list[TableRow]:
        """Those that have started. While a round is still being started, none of its tables."""
        begun = self.tournament.tables.filter(round__lte=self.tournament.round)
        rows = list(map(TableRow._make, begun.values_list(*TableRow._fields)))
        planned = Table.State.PLANNED.value
        unready = () if self.tournament.is_over else {row.round for row in rows if row.state == planned}
        return [row for row in rows if row.players and row.state != planned and row.round not in unready]

    @cached_property
    def rounds(self) -> dict[int, list[TableRow]]:
        found = defaultdict(list)
        for table in self.tables:
            found[table.round].append(table)
        return dict(found)

    @cached_property
    def seats(self) -> dict[int, list[SeatRow]]:
        """By match id."""
        self.tables  # noqa: B018  Read first, so that every table's match is found.
        found = defaultdict(list)
        rows = Seat.objects.filter(match__tournament=self.tournament)
        for match, *columns in rows.values_list(
            "match", "user", "place", "left", "has_acted", "match__status", "match__end_reason"
        ):
            found[match].append(SeatRow._make(columns))
        return found

    def outcome(self, table: TableRow) -> scoring.Outcome:
        if table.places:
            entered = dict(zip(table.players, table.places, strict=True))
            places = {player: place or len(entered) + 1 for player, place in entered.items()}
            return scoring.Outcome(table.round, table.players, places, [p for p in entered if not entered[p]])
        seats = self.seats[table.match_id] if table.match_id else []
        return scoring.Outcome(
            table.round,
            table.players,
            {seat.user_id: seat.place for seat in seats if seat.place and seat.status == Status.FINISHED},
            [seat.user_id for seat in seats if seat.has_forfeited],
            is_running=table.state == Table.State.PLAYING and not self.tournament.is_over,
        )

    def scored(self, table: TableRow) -> scoring.Outcome:
        """Its outcome, as this tournament's scoring takes it."""
        if self.tournament.old_scoring:
            return self.outcome(table)._replace(forfeited=())
        return _won_by_forfeit(table) if table.withdrawn else self.outcome(table)

    @cached_property
    def outcomes(self) -> list[scoring.Outcome]:
        return [self.scored(table) for table in self.tables]

    @cached_property
    def points(self) -> dict[int, int]:
        """In twelfths."""
        return scoring.points(self.entrants, self.outcomes)

    @cached_property
    def never_played(self) -> set[int]:
        """Those who forfeited every match that they had."""
        forfeited, came = set[int](), set[int]()
        for outcome in map(self.outcome, self.tables):
            if len(outcome.players) > 1:
                forfeited.update(outcome.forfeited)
                came.update(player for player in outcome.players if player not in outcome.forfeited)
        return forfeited - came

    @cached_property
    def unplaced(self) -> set[int]:
        """They hold no place, and the others move up."""
        barred = {player for player, each in self.entrants.items() if each.is_removed or each.is_banned}
        is_final = self.tournament.is_over and not self.tournament.old_scoring
        return barred | self.never_played if is_final else barred

    @cached_property
    def standings(self) -> list[scoring.Standing]:
        is_swiss = self.tournament.system == Tournament.System.SWISS and not self.tournament.old_scoring
        return scoring.standings(self.entrants, self.outcomes, is_swiss=is_swiss, last=self.unplaced)


def _won_by_forfeit(bye: TableRow) -> scoring.Outcome:
    withdrawn = bye.withdrawn or []
    places = {bye.players[0]: 1} | dict.fromkeys(withdrawn, 2)
    return scoring.Outcome(bye.round, list(places), places, withdrawn)


def no_shows(tournament: Tournament) -> Counter[int]:
    """By user id: the ended matches since they last entered, where they timed out without a move."""
    entered = dict(tournament.entrants.values_list("user", "entered_at"))
    missed = Seat.objects.filter(
        Q(match__status=Status.FINISHED) | Q(match__end_reason=EndReason.NO_SHOW),
        match__tournament=tournament,
        left=LeaveReason.TIMEOUT,
        has_acted=False,
    )
    # Where the organiser entered the result, they may have played on a real board instead.
    missed = missed.exclude(
        match__in=tournament.tables.filter(places__isnull=False).exclude(match=None).values("match")
    )
    return Counter(
        user for user, at in missed.values_list("user", "match__started_at") if at and at >= entered[user]
    )
