"""Rating a ladder's results again in finishing order, one batch at a time. Nothing here writes."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from games.models import Match, Seat, Status

from . import ledger
from .models import Entry
from .stats import LedgerRow, PlayerStats, Result, rate

RESULTS_PER_BATCH = 200

Places = dict[int, int]


class LedgerErrors(NamedTuple):
    missing: list[LedgerRow]
    """Absent from the ledger, or there under another number."""
    wrong_values: list[LedgerRow]
    extra: list[int]
    """Ids of entries that should not exist."""


class Batch(NamedTuple):
    """The ledger as it should be, for the finishing orders `first` to `last`."""

    game: str
    first: int
    last: int
    rows: list[LedgerRow]
    user_ids: set[int]

    def errors(self) -> LedgerErrors:
        entries = Entry.objects.filter(
            match__game=self.game, match__finish_order__range=(self.first, self.last)
        )
        stored = {entry[1:3]: entry for entry in entries.values_list("pk", *LedgerRow._fields)}
        missing: list[LedgerRow] = []
        wrong_values: list[LedgerRow] = []
        for row in self.rows:
            found = stored.pop(row[:2], ())[1:]
            if found != row:
                (wrong_values if found[:3] == row[:3] else missing).append(row)
        return LedgerErrors(missing, wrong_values, [entry[0] for entry in stored.values()])


class Replay:
    """Reads ratings from the ledger before the finishing order `start`, and recomputes them from there on."""

    def __init__(self, game: str, start: int) -> None:
        self.game = game
        self.start = start
        self.last_rated_order = start - 1
        self.stats: dict[int, PlayerStats] = {}
        """By user id, for everyone seated in the matches so far, voided ones included."""

    def results_left(self) -> int:
        return ledger.last_order(self.game) - self.last_rated_order

    def advance(self) -> Batch | None:
        """Rate the next results, or return None when there are no more."""
        first, last = (
            self.last_rated_order + 1,
            self.last_rated_order + min(self.results_left(), RESULTS_PER_BATCH),
        )
        if last < first:
            return None
        matches = Match.objects.filter(game=self.game, finish_order__range=(first, last))
        seats = Seat.objects.filter(match__game=self.game, match__finish_order__range=(first, last))
        seated: dict[int, Places] = defaultdict(dict)
        for match_id, user_id, place in seats.values_list("match", "user", "place"):
            seated[match_id][user_id] = place or 0  # Never 0: these matches have all finished.
        user_ids = {pk for places in seated.values() for pk in places}
        self.load_players(user_ids)
        rows = []
        in_order = matches.order_by("finish_order").values_list("pk", "rated", "status", "ended_at")
        for match_id, rated, status, ended_at in in_order:
            if rated and status == Status.FINISHED:
                rows += rate(Result(match_id, ended_at, seated[match_id]), self.stats)
        self.last_rated_order = last
        return Batch(self.game, first, last, rows, user_ids)

    def load_players(self, user_ids: Collection[int]) -> None:
        """Add any of these players who are not in `stats` yet, with their statistics from before `start`."""
        new = {pk: PlayerStats() for pk in user_ids if pk not in self.stats}
        self.stats |= new
        if new and self.start > 1:
            earlier = Entry.objects.filter(user__in=new, game=self.game, match__finish_order__lt=self.start)
            for pk, change, players, outcome, at in earlier.order_by("user_id", "number").values_list(
                "user_id", "change", "match__players", "outcome", "match__ended_at"
            ):
                new[pk].add(change, players, outcome, at)
