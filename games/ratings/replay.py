"""Going through a ladder's results in finishing order, a stretch at a time. Nothing here writes."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from games.models import Seat, Status

from . import ledger
from .careers import Career, Line, Result, rate
from .models import Entry

STRETCH = 200

Places = dict[int, int]


class Stretch(NamedTuple):
    """The ledger as it should be, for the finishing orders `first` to `last`."""

    game: str
    first: int
    last: int
    lines: list[Line]
    user_ids: set[int]

    def faults(self) -> tuple[list[Line], list[int]]:
        """The lines that the ledger lacks or has wrong, and the ids of entries that it should not have."""
        entries = Entry.objects.filter(
            match__game=self.game, match__finish_order__range=(self.first, self.last)
        )
        stored = {row[1:3]: row for row in entries.values_list("pk", *Line._fields)}
        wrong = [line for line in self.lines if stored.pop(line[:2], ())[1:] != line]
        return wrong, [row[0] for row in stored.values()]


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
        seats = Seat.objects.filter(match__game=self.game, match__finish_order__range=(first, last))
        results: dict[int, tuple[Result, bool]] = {}
        for order, status, rated, ended_at, match_id, user_id, place in seats.values_list(
            "match__finish_order",
            "match__status",
            "match__rated",
            "match__ended_at",
            "match",
            "user",
            "place",
        ):
            if order not in results:
                results[order] = Result(match_id, ended_at, {}), rated and status == Status.FINISHED
            results[order][0].places[user_id] = place
        user_ids = {pk for result, _ in results.values() for pk in result.places}
        self.meet(user_ids)
        lines = []
        for order in sorted(results):
            result, counts = results[order]
            if places := self.instead.get(result.match_id, result.places if counts else None):
                lines += rate(Result(result.match_id, result.ended_at, places), self.careers)
        self.done = last
        return Stretch(self.game, first, last, lines, user_ids)

    def meet(self, user_ids: Collection[int]) -> None:
        """Make sure that these players have a career, starting as it stood before `start`."""
        new = {pk: Career() for pk in user_ids if pk not in self.careers}
        self.careers |= new
        if new and self.start > 1:
            earlier = Entry.objects.filter(user__in=new, game=self.game, match__finish_order__lt=self.start)
            for pk, *step in earlier.order_by("user_id", "number").values_list(
                "user_id", "change", "match__players", "outcome", "match__ended_at"
            ):
                new[pk].add(*step)
