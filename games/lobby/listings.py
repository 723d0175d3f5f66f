"""Lists of matches. Each takes a fixed number of queries, and none counts or scans the whole table."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.core import paginator
from django.db.models import F, Prefetch, Q, QuerySet, Value, prefetch_related_objects
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import User
from config.http.paging import newest_rows
from games import permissions
from games.live import online
from games.models import Match, Seat, Status
from games.ratings import lookup

OWN_MATCHES_PER_PAGE = 12
MAX_ENDED_SCANNED = 200
MAX_RECENT_MATCHES = 6
RECENT_BESIDE_A_PROFILE = 2
"""A profile lists the rest. Guests and children have none."""
MAX_MATCHES_SCANNED = 2000


class Page(NamedTuple):
    matches: list[Match]
    older: int | None
    """The next page's `before`, if there is one."""


class OwnMatches(NamedTuple):
    """One player's matches, in the order in which they need attention. Each list is one page."""

    waiting: list[Match]
    challenges: list[Match]
    tables: list[Match]
    running: list[Match]
    recent: list[Match]
    pages: "dict[str, paginator.Page[int]]"
    """By the name of each list but the last, with its whole count."""

    @property
    def shown(self) -> list[Match]:
        return [*self.waiting, *self.challenges, *self.tables, *self.running, *self.recent]


def open_tables(viewer: User | AnonymousUser, conditions: Q, size: int, before: int | None) -> Page:
    """Public tables, except those that this viewer cannot join, as after a block."""
    tables = Match.objects.filter(
        status=Status.OPEN, private=False, challenge=False, expires_at__gt=timezone.now()
    )
    return _page(permissions.joinable(viewer, tables).filter(conditions), size, before)


def public_matches(status: Status, conditions: Q, size: int, before: int | None) -> Page:
    """One page scans a limited number of matches, or a filter that fits none would read them all."""
    matches = Match.objects.filter(status=status)
    ids = (matches.filter(pk__lt=before) if before else matches).order_by("-pk").values_list("pk", flat=True)
    oldest = next(iter(ids[MAX_MATCHES_SCANNED - 1 : MAX_MATCHES_SCANNED]), None)
    page = _page(matches.filter(conditions, private=False, pk__gte=oldest or 0), size, before)
    return page._replace(older=page.older or oldest)


def others_online(viewer: User | AnonymousUser) -> int:
    """The people whom the viewer could play now, and who do not hide that they are online."""
    players = permissions.possible_opponents(viewer)
    return players.filter(pk__in=online.listed(), hide_presence=False, is_bot=False).count()


def waiting_for(user: User) -> QuerySet[Match]:
    """The most urgent first: by time left, on a stopped clock too, then by how long others have waited."""
    time_left = Coalesce(F("deadline") - Value(timezone.now()), "time_held")
    return Match.objects.filter(waiting_for=user).order_by(
        time_left.asc(nulls_last=True), "turn_started_at", "pk"
    )


def own_matches(user: User, page_numbers: Mapping[str, Any] = {}) -> OwnMatches:
    """`page_numbers` are by list. Only ids are read for the matches on other pages."""
    seats = Seat.objects.filter(user=user).order_by("-match_id")
    others = seats.filter(match__status__in=[Status.OPEN, Status.ACTIVE]).exclude(match__waiting_for=user)
    ids: dict[str, list[int]] = {"challenges": [], "tables": [], "running": []}
    latest_first = others.order_by("-match__turn_started_at", "-match_id")
    for pk, status, accepted in latest_first.values_list("match", "match__status", "accepted"):
        ids["running" if status == Status.ACTIVE else "tables" if accepted else "challenges"].append(pk)
    ids["waiting"] = list(waiting_for(user).values_list("pk", flat=True))
    pages = {
        name: paginator.Paginator(each, OWN_MATCHES_PER_PAGE).get_page(page_numbers.get(name))
        for name, each in ids.items()
    }
    # Looking among the newest seats only keeps this quick for someone with thousands of matches.
    newest = seats.values("match_id")[: MAX_ENDED_SCANNED + sum(map(len, ids.values()))]
    ended = Match.objects.filter(pk__in=newest, started_at__isnull=False, ended_at__isnull=False)
    limit = RECENT_BESIDE_A_PROFILE if user.kind == User.Kind.PERSON else MAX_RECENT_MATCHES
    recent = list(ended.order_by("-ended_at")[:limit])
    found = Match.objects.in_bulk([pk for page in pages.values() for pk in page])
    fetch_seats([*found.values(), *recent])
    lists = {name: [found[pk] for pk in page if pk in found] for name, page in pages.items()}
    return OwnMatches(**lists, recent=recent, pages=pages)


def ratings_at(matches: Iterable[Match]) -> dict[tuple[int, str], lookup.Rating]:
    """The ratings of everyone seated in these matches, by user id and game."""
    return lookup.ratings_of(seat.user_id for match in matches for seat in match.seating)


def _page(matches: QuerySet[Match], size: int, before: int | None) -> Page:
    page = Page(*newest_rows(matches, size, before))
    fetch_seats(page.matches)
    return page


def fetch_seats(matches: list[Match]) -> None:
    prefetch_related_objects(matches, Prefetch("seats", Seat.objects.select_related("user")))
