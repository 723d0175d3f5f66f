"""Going through a ladder's results in finishing order, a stretch at a time. Nothing here writes."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from games.models import Match, Seat, Status

from . import ledger
from .careers import Career, Line, Result, rate
from .models import Entry

STRETCH = 200

Places = dict[int, int]


class Faults(NamedTuple):
    missing: list[Line]
    """Absent from the ledger, or there under another number."""
    misrated: list[Line]
    extra: list[int]
    """Ids of entries that should not exist."""


class Stretch(NamedTuple):
    """The ledger as it should be, for the finishing orders `first` to `last`."""

    game: str
    first: int
    last: int
    lines: list[Line]
    user_ids: set[int]

    def faults(self) -> Faults:
        entries = Entry.objects.filter(
            match__game=self.game, match__finish_order__range=(self.first, self.last)
        )
        stored = {row[1:3]: row for row in entries.values_list("pk", *Line._fields)}
        missing: list[Line] = []
        misrated: list[Line] = []
        for line in self.lines:
            found = stored.pop(line[:2], ())[1:]
            if found != line:
                (misrated if found[:3] == line[:3] else missing).append(line)
        return Faults(missing, misrated, [row[0] for row in stored.values()])


class Replay:
    """Trusts the ledger before the order `start`, and only results from there on.

    `instead` gives other places for some matches, by match id; None leaves a match out.
    """

    def __init__(self, game: str, start: int, instead: Mapping[int, Places | None] | None = None) -> None:
        self.game = game
        self.start = start
        self.instead = instead or {}
        self.done = start - 1
        self.careers: dict[int, Career] = {}
        """Everyone met so far, those met only in a voided match included."""

    def behind(self) -> int:
        return ledger.last_order(self.game) - self.done

    def advance(self) -> Stretch | None:
        """Rate the next results, or return None when there are no more."""
        first, last = self.done + 1, self.done + min(self.behind(), STRETCH)
        if last < first:
            return None
        matches = Match.objects.filter(game=self.game, finish_order__range=(first, last))
        seats = Seat.objects.filter(match__game=self.game, match__finish_order__range=(first, last))
        seated: dict[int, Places] = defaultdict(dict)
        for match_id, user_id, place in seats.values_list("match", "user", "place"):
            seated[match_id][user_id] = place or 0  # Whatever has a finishing order has places.
        user_ids = {pk for places in seated.values() for pk in places}
        self.meet(user_ids)
        lines = []
        in_order = matches.order_by("finish_order").values_list("pk", "rated", "status", "ended_at")
        for match_id, rated, status, ended_at in in_order:
            counts = rated and status == Status.FINISHED
            if places := self.instead.get(match_id, seated[match_id] if counts else None):
                lines += rate(Result(match_id, ended_at, places), self.careers)
        self.done = last
        return Stretch(self.game, first, last, lines, user_ids)

    def meet(self, user_ids: Collection[int]) -> None:
        """Make sure that these players have a career, starting as it stood before `start`."""
        new = {pk: Career() for pk in user_ids if pk not in self.careers}
        self.careers |= new
        if new and self.start > 1:
            earlier = Entry.objects.filter(user__in=new, game=self.game, match__finish_order__lt=self.start)
            for pk, change, players, outcome, at in earlier.order_by("user_id", "number").values_list(
                "user_id", "change", "match__players", "outcome", "match__ended_at"
            ):
                new[pk].add(change, players, outcome, at)
