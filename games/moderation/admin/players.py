from typing import Any

from django.contrib import admin
from django.db import connection
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import spelling
from accounts.models import User
from games.ratings import farming

from . import details, lists
from .actions import access, players
from .base import ViewingAdmin, viewer


def _in_state(rows: QuerySet[User], state: str) -> QuerySet[User]:
    if state == "staff":
        flagged = User.objects.filter(is_staff=True).values_list("pk", flat=True)
        return rows.filter(pk__in=[*flagged, *User.groups.through.objects.values_list("user", flat=True)])
    return rows.filter(**{f"{state}_until__gt": timezone.now()}).order_by(f"{state}_until", "pk")


@admin.register(User)
class PlayerAdmin(ViewingAdmin):
    folder = "players"
    search_label = _("Start of a name")
    filters = [
        lists.Filter(
            "state",
            _("Show"),
            [("suspended", _("Suspended")), ("muted", _("Muted")), ("staff", _("Staff"))],
            _in_state,
        )
    ]
    offers = [*players.ALL, *access.ALL]

    def get_urls(self) -> list[URLPattern]:
        return [*super().get_urls(), self.route("pairs/", self.pairs_page, "pairs")]

    def search(self, request: HttpRequest, rows: QuerySet[User], text: str) -> QuerySet[User]:
        start = spelling.fold(text)
        if rows.query.where:
            return rows.filter(name_folded__startswith=start)  # The filter's own index narrows more.
        rows = rows.filter(name_folded__gte=start, name_folded__startswith=start)
        if connection.vendor == "sqlite":
            # Its LIKE uses no index, but its order is by code point, so a range does the same.
            rows = rows.filter(name_folded__lt=start + chr(0x10FFFF))
        return rows.order_by("name_folded")

    def details(self, request: HttpRequest, row: User) -> dict[str, Any]:
        return {"title": row.display_name, "file": details.player_file(viewer(request), row)}

    def pairs_page(self, request: HttpRequest) -> HttpResponse:
        context = {
            "title": _("Suspicious pairs"),
            "pairs": farming.suspicious_pairs(),
            "days": farming.PERIOD.days,
        }
        return self.page(request, "pairs", context)
