"""The leaderboard, for its page and for the API. No query here grows with the number of players.

Whether a player is listed is read from their account, so a suspension shows at once. `Ladder.census` is only
used to find where a page starts, the rank of a single row, and the number of rows.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from accounts import bot_mark, names, spelling
from accounts.models import User

from . import listing
from .models import Ladder, Standing

PAGE_SIZE = 25
MAX_SEARCH_RESULTS = 100
MAX_PLAYERS_SEARCHED_INSIDE = 1000
"""A search matches any part of the names of this many top players, and the start of any name."""
ORDER = ("-level", "-rating", "user_id")


class Row(NamedTuple):
    rank: int
    """Players with the same rounded rating share a rank."""
    standing: Standing

    @property
    def idle(self) -> bool:
        return self.standing.last_played <= listing.idle_before()


@dataclass
class Page:
    rows: list[Row]
    count: int
    number: int
    size: int
    cut_short: bool = False
    """The search found more than `MAX_SEARCH_RESULTS` players."""

    @property
    def has_previous(self) -> bool:
        return self.number > 1

    @property
    def has_next(self) -> bool:
        return self.number * self.size < self.count

    @property
    def previous_page_number(self) -> int:
        """For a page beyond the end, this is the last page."""
        return max(1, min(self.number - 1, -(-self.count // self.size)))

    @property
    def next_page_number(self) -> int:
        return self.number + 1


class Leaderboard:
    def __init__(self, game: str, tab: listing.Tab = listing.PEOPLE, *, idle: bool = False) -> None:
        self.ladder = Ladder.read(game)
        self.tab, self.idle = tab, idle
        counts = Counter(self.ladder.census.get(tab.active, {}))
        if idle:
            counts.update(self.ladder.census.get(tab.idle, {}))
        self._levels = sorted(map(int, counts), reverse=True)
        self._players_above = [0, *accumulate(counts[str(level)] for level in self._levels)]

    @property
    def count(self) -> int:
        return self._players_above[-1]

    @property
    def has_bots(self) -> bool:
        """Whether the bots' tab lists anyone."""
        census = self.ladder.census
        return listing.BOTS.active in census or (self.idle and listing.BOTS.idle in census)

    def rank(self, standing: Standing) -> int:
        """The standing's rank, or the rank that it would have if it were listed."""
        return self._players_above[bisect_left(self._levels, -standing.level, key=lambda level: -level)] + 1

    def row_of(self, user: User) -> Row | None:
        standing = self._visible().select_related("user").filter(user=user).first()
        return Row(self.rank(standing), standing) if standing else None

    def page(self, number: int = 1, size: int = PAGE_SIZE, search: str = "") -> Page:
        """Pages are numbered from 1. A page beyond the end is empty."""
        start = (number - 1) * size
        if search.strip():
            found = self._search(spelling.fold(bot_mark.remove(search.strip())))
            rows = [Row(self.rank(each), each) for each in found[:MAX_SEARCH_RESULTS]]
            return Page(rows[start : start + size], len(rows), number, size, len(found) > MAX_SEARCH_RESULTS)
        if start and start >= self.count:
            return Page([], self.count, number, size)
        listed, above = self._listed().select_related("user").order_by(*ORDER), 0
        if start:
            index = bisect_right(self._players_above, start) - 1
            listed, above = listed.filter(level__lte=self._levels[index]), self._players_above[index]
        found = list(listed[start - above : start - above + size + 1])
        rows = []
        for position, standing in enumerate(found[:size], start + 1):
            tied = rows and rows[-1].standing.level == standing.level
            rows.append(Row(rows[-1].rank if tied else position if rows else above + 1, standing))
        seen = start + len(found)
        return Page(rows, max(self.count, seen) if len(found) > size else seen, number, size)

    def _visible(self) -> QuerySet[Standing]:
        return self.ladder.standings.filter(self.tab.accounts("user__"))

    def _listed(self) -> QuerySet[Standing]:
        return self._visible() if self.idle else self._visible().filter(last_played__gt=listing.idle_before())

    def _search(self, text: str) -> list[Standing]:
        if not text.isprintable() or len(text) > 150:
            return []
        named = names.starting_with(User.objects.all(), text)
        named = named.filter(Exists(self._listed().filter(user=OuterRef("pk")))).order_by("name_folded")
        starting = list(named.values_list("pk", flat=True)[: MAX_SEARCH_RESULTS + 1])
        top = (
            self._listed()
            .order_by(*ORDER)
            .values_list("user_id", "user__name_folded")[:MAX_PLAYERS_SEARCHED_INSIDE]
        )
        # A name typed in full sorts first in `starting`. Put it first, so that the limit never drops it.
        ids = list(dict.fromkeys([*starting[:1], *(pk for pk, name in top if text in name), *starting]))
        found = self.ladder.standings.filter(user__in=ids[: MAX_SEARCH_RESULTS + 1]).select_related("user")
        over_limit = set(ids[MAX_SEARCH_RESULTS:])
        return sorted(
            found, key=lambda each: (each.user_id in over_limit, -each.level, -each.rating, each.user_id)
        )
