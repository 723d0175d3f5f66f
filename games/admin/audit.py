from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import names
from games.moderation import audit
from games.moderation.models import Act, AuditEntry

from . import lists
from .base import ViewingAdmin


@admin.register(AuditEntry)
class AuditAdmin(ViewingAdmin):
    folder = "audit"
    search_label = _("Player's or moderator's name, or match number")
    filters = [lists.Filter("act", _("Action"), Act.choices)]

    def get_queryset(self, request: HttpRequest) -> QuerySet[AuditEntry]:
        return AuditEntry.objects.select_related("moderator", "player")

    def search(self, rows: QuerySet[AuditEntry], text: str) -> QuerySet[AuditEntry]:
        person = names.find_user(text)
        about = Q(player=person) | Q(moderator=person) if person else Q(match=lists.number_in(text) or 0)
        return rows.filter(pk__in=AuditEntry.objects.filter(about).values("pk"))

    def prepare(self, rows: list[AuditEntry]) -> list[AuditEntry]:
        return audit.with_names(rows)

    def details(self, request: HttpRequest, row: AuditEntry) -> dict[str, Any]:
        return {"title": str(row), "entries": audit.with_names([row])}
