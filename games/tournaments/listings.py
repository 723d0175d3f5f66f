"""Lists of tournaments, for pages and the API."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery

from accounts.models import User
from games import permissions

from .models import Entrant, Tournament

MAX_PODIUMS = 12
PODIUM_PLACES = 3


def visible(viewer: User | AnonymousUser) -> QuerySet[Tournament]:
    """Those that admit the viewer, newest first, each with `field` (its size) and `entered`."""
    entrants = Entrant.objects.filter(tournament=OuterRef("pk"))
    own = entrants.filter(user=viewer.pk or 0)
    size = entrants.order_by().values("tournament").annotate(size=Count("pk")).values("size")
    public = Q(private=False)
    if kept := permissions.kept_from(viewer):
        public &= ~Q(status=Tournament.Status.OPEN, organiser__in=kept)
    in_groups = Q(group__in=permissions.group_ids(viewer))
    outside = Q(group=None) & (public | Q(organiser=viewer.pk or 0) | Exists(own))
    found = Tournament.objects.filter(in_groups if permissions.is_child(viewer) else in_groups | outside)
    return (
        found.annotate(field=Subquery(size), entered=Exists(own.filter(out="")))
        .select_related("organiser")
        .order_by("-pk")
    )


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
