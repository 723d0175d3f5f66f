from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import names
from games.moderation import audit
from games.moderation.models import Act, AuditEntry

from . import lists
from .base import ViewingAdmin, viewer

SIDE = lists.Filter(
    "side",
    _("That name is"),
    [("player", _("The player")), ("moderator", _("The moderator"))],
    narrow=lambda rows, side: rows,  # It only steers the search.
    default="player",
)


@admin.register(AuditEntry)
class AuditAdmin(ViewingAdmin):
    folder = "audit"
    search_label = _("Name, or match number")
    filters = [SIDE, lists.Filter("act", _("Action"), Act.choices)]

    def get_queryset(self, request: HttpRequest) -> QuerySet[AuditEntry]:
        return audit.readable_by(viewer(request))

    def search(self, request: HttpRequest, rows: QuerySet[AuditEntry], text: str) -> QuerySet[AuditEntry]:
        person = names.find_user(text)
        if person is None:
            return rows.filter(match=lists.number_in(text) or 0)
        return rows.filter(**{SIDE.chosen(request): person})

    def prepare(self, rows: list[AuditEntry]) -> list[AuditEntry]:
        return audit.with_names(rows)

    def details(self, request: HttpRequest, row: AuditEntry) -> dict[str, Any]:
        return {"title": str(row), "entries": audit.with_names([row])}
