"""Lists of tournaments, for pages and the API."""

from collections import defaultdict

from django.contrib.auth.models import AnonymousUser
from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery

from accounts.models import User
from games import permissions

from .models import Entrant, Series, Tournament

MAX_PODIUMS = 12
PODIUM_PLACES = 3
MAX_DATES = 100


def visible(viewer: User | AnonymousUser) -> QuerySet[Tournament]:
    """Those that admit the viewer, newest first, each with `field` (its size) and `entered`."""
    own = Entrant.objects.filter(tournament=OuterRef("pk"), user=viewer.pk or 0)
    public = Q(private=False)
    if kept := permissions.kept_from(viewer):
        public &= ~Q(status=Tournament.Status.OPEN, organiser__in=kept)
    in_groups = Q(group__in=permissions.group_ids(viewer))
    outside = Q(group=None) & (public | Q(organiser=viewer.pk or 0) | Exists(own))
    found = Tournament.objects.filter(in_groups if permissions.is_child(viewer) else in_groups | outside)
    return _for_rows(found, viewer)


def _for_rows(tournaments: QuerySet[Tournament], viewer: User | AnonymousUser) -> QuerySet[Tournament]:
    entrants = Entrant.objects.filter(tournament=OuterRef("pk")).exclude(out__in=Entrant.REMOVALS)
    size = entrants.order_by().values("tournament").annotate(size=Count("pk")).values("size")
    entered = Exists(entrants.filter(user=viewer.pk or 0, out=""))
    found = tournaments.annotate(field=Subquery(size), entered=entered)
    return found.select_related("organiser", "series").order_by("-pk")


def of_series(
    series: Series, viewer: User | AnonymousUser, invite: str
) -> tuple[list[Tournament], list[tuple[Tournament, list[str]]]]:
    """For someone who may see its latest: those that are open or running, and past ones with their winners.

    A date from before a series had one invite shows only to those whom it admits.
    """
    dates = _for_rows(series.tournaments.exclude(status=Tournament.Status.CANCELLED), viewer)[:MAX_DATES]
    shown = [each for each in dates if each.invite == series.latest.invite or each.visible_to(viewer, invite)]
    winners = defaultdict(list)
    for entrant in Entrant.objects.filter(tournament__in=shown, rank=1).select_related("user", "tournament"):
        winners[entrant.tournament_id].append(entrant.name)
    current = [each for each in reversed(shown) if not each.is_over]
    return current, [(each, winners[each.pk]) for each in shown if each.is_over]


def podiums(player: User, viewer: User | AnonymousUser) -> list[Entrant]:
    """The player's latest places in the top three, in tournaments that the viewer may list."""
    size = (
        Entrant.objects.filter(tournament=OuterRef("tournament"))
        .values("tournament")
        .annotate(size=Count("pk"))
    )
    seen = Entrant.objects.filter(tournament=OuterRef("tournament"), user=viewer.pk or 0)
    placed = Entrant.objects.filter(user=player, rank__lte=PODIUM_PLACES).filter(
        Q(tournament__private=False) | Q(tournament__organiser=viewer.pk or 0) | Exists(seen)
    )
    placed = placed.annotate(field=Subquery(size.values("size"))).select_related("tournament__organiser")
    return list(placed.order_by("-tournament")[:MAX_PODIUMS])
