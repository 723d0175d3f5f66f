from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import User
from games.moderation import audit
from games.moderation.models import Act, AuditEntry

from . import lists
from .base import ViewingAdmin

SEARCHED_FIELD = lists.Filter(
    "side",
    _("That name is"),
    [("player", _("The player")), ("moderator", _("The moderator"))],
    filter_rows=lambda rows, side: rows,  # It only chooses the field that `search` compares.
    default="player",
)


@admin.register(AuditEntry)
class AuditAdmin(ViewingAdmin[AuditEntry]):
    folder = "audit"
    search_label = _("Name, or match number")
    filters = [SEARCHED_FIELD, lists.Filter("act", _("Action"), Act.choices)]

    def visible_rows(self, moderator: User) -> QuerySet[AuditEntry]:
        return audit.readable_by(moderator)

    def search(self, request: HttpRequest, rows: QuerySet[AuditEntry], text: str) -> QuerySet[AuditEntry]:
        person = names.find_user(text)
        if person is None:
            return rows.filter(match=lists.id_in(text))
        return rows.filter(**{SEARCHED_FIELD.chosen(request): person})

    def detail_context(self, moderator: User, row: AuditEntry) -> dict[str, Any]:
        return {"entries": [row]}
