from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import User
from games.moderation import audit
from games.tournaments.models import Tournament

from . import lists
from .actions import tournaments
from .actions.base import buttons
from .base import ViewingAdmin

MAX_ENTRIES = 20


def context(moderator: User, tournament: Tournament) -> dict[str, Any]:
    entries = audit.readable_by(moderator).filter(details__tournament=tournament.pk)[:MAX_ENTRIES]
    return {
        "tournament": tournament,
        "tournament_buttons": buttons(moderator, tournament, tournaments.ALL),
        "tournament_entries": entries,
    }


@admin.register(Tournament)
class TournamentAdmin(ViewingAdmin[Tournament]):
    folder = "tournaments"
    search_label = _("Name, number or organiser")
    filters = [lists.Filter("status", _("Status"), Tournament.Status.choices)]
    row_actions = tournaments.ALL

    def has_view_permission(self, request: HttpRequest, obj: Tournament | None = None) -> bool:
        return request.user.has_perm("games.view_match")

    def visible_rows(self, moderator: User) -> QuerySet[Tournament]:
        return Tournament.objects.select_related("organiser")

    def search(self, request: HttpRequest, rows: QuerySet[Tournament], text: str) -> QuerySet[Tournament]:
        return rows.filter(
            Q(pk=lists.id_in(text)) | Q(name__icontains=text) | Q(organiser=names.find_user(text))
        )

    def detail_context(self, moderator: User, row: Tournament) -> dict[str, Any]:
        return context(moderator, row)
