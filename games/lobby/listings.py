"""Lists of matches. Each takes a fixed number of queries, and none counts or scans the whole table."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.db.models import F, Prefetch, QuerySet, prefetch_related_objects
from django.utils import timezone

from accounts import blocks
from accounts.models import User
from games.models import CLOCKS, Clock, Match, Seat, Status
from games.ratings import lookup

PACES = {
    "days": [clock for clock, timing in CLOCKS.items() if timing.per_turn],
    "live": [clock for clock, timing in CLOCKS.items() if timing.bank],
    "none": [Clock.NONE],
}

LONGEST_LIST = 200
RECENT = 6
REACH = 2000


@dataclass(frozen=True)
class Filter:
    """An empty value lets everything through."""

    game: str = ""
    players: int | None = None
    pace: str = ""
    mode: str = ""
    before: int | None = None
    """Where the page starts: only matches with a lower id."""

    def narrow(self, matches: QuerySet[Match]) -> QuerySet[Match]:
        conditions = {
            "game": self.game or None,
            "players": self.players,
            "clock__in": PACES.get(self.pace),
            "rated": {"rated": True, "casual": False}.get(self.mode),
            "pk__lt": self.before,
        }
        return matches.filter(**{name: value for name, value in conditions.items() if value is not None})


class Page(NamedTuple):
    matches: list[Match]
    older: int | None
    """The next page's `before`, if there is one."""


class Own(NamedTuple):
    """One player's matches, in the order in which they need attention."""

    waiting: list[Match]
    challenges: list[Match]
    tables: list[Match]
    running: list[Match]
    recent: list[Match]


def open_tables(viewer: User | AnonymousUser, wanted: Filter, size: int) -> Page:
    """Public tables, without those that a block would keep this viewer from."""
    tables = Match.objects.filter(
        status=Status.OPEN, private=False, challenge=False, expires_at__gt=timezone.now()
    )
    if isinstance(viewer, User) and (blocked := blocks.blocked_ids(viewer)):
        tables = tables.exclude(seats__user__in=blocked)
    return _page(wanted.narrow(tables), size)


def public_matches(status: Status, wanted: Filter, size: int) -> Page:
    """A page looks only so far back, or a filter that nothing fits would read every match ever played."""
    matches = Match.objects.filter(status=status)
    reach = Filter(before=wanted.before).narrow(matches).order_by("-pk").values_list("pk", flat=True)
    oldest = next(iter(reach[REACH - 1 : REACH]), None)
    page = _page(wanted.narrow(matches.filter(private=False, pk__gte=oldest or 0)), size)
    return page._replace(older=page.older or oldest)


def waiting_for(user: User) -> QuerySet[Match]:
    """The most urgent first: by deadline, then by how long the others have waited."""
    return Match.objects.filter(waiting_for=user).order_by(
        F("deadline").asc(nulls_last=True), "turn_started_at", "pk"
    )


def own_matches(user: User) -> Own:
    seated = Seat.objects.filter(user=user).order_by("-match_id").values("match_id")
    mine = Match.objects.filter(pk__in=seated)
    waiting = list(waiting_for(user)[:LONGEST_LIST])
    tables = list(mine.filter(status=Status.OPEN).order_by("-pk")[:LONGEST_LIST])
    others = mine.filter(status=Status.ACTIVE).exclude(waiting_for=user)
    running = list(others.order_by("-turn_started_at")[:LONGEST_LIST])
    # Looking among the newest seats only keeps this quick for someone with thousands of matches.
    newest = Match.objects.filter(pk__in=seated[:LONGEST_LIST])
    ended = newest.filter(started_at__isnull=False, ended_at__isnull=False)
    recent = list(ended.order_by("-ended_at")[:RECENT])
    _fetch_seats([*waiting, *tables, *running, *recent])
    challenges = [table for table in tables if (seat := table.seat_of(user)) and not seat.accepted]
    tables = [table for table in tables if table not in challenges]
    return Own(waiting, challenges, tables, running, recent)


def ratings_at(matches: Iterable[Match]) -> dict[tuple[int, str], lookup.Rating]:
    """Those of everyone seated, by user id and game."""
    return lookup.ratings_of(seat.user_id for match in matches for seat in match.seating)


def _page(matches: QuerySet[Match], size: int) -> Page:
    found = list(matches.order_by("-pk")[: size + 1])
    _fetch_seats(found[:size])
    return Page(found[:size], found[size - 1].pk if len(found) > size else None)


def _fetch_seats(matches: Iterable[Match]) -> None:
    prefetch_related_objects(list(matches), Prefetch("seats", Seat.objects.select_related("user")))
