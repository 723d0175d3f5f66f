from typing import Any

from django.conf import settings
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import names, spelling
from accounts.decorators import SignedInRequest
from accounts.models import User
from games.moderation.fair_play import due, findings
from games.ratings import farming

from . import details, lists
from .base import ViewingAdmin

MAX_FINDINGS = 50
STATES = [
    ("suspended", _("Suspended")),
    ("muted", _("Muted")),
    ("off_ladder", _("Off the ladder")),
    ("staff", _("Staff")),
]


def _in_state(rows: QuerySet[User], state: str) -> QuerySet[User]:
    if state == "staff":
        flagged = User.objects.filter(is_staff=True).values_list("pk", flat=True)
        return rows.filter(pk__in=[*flagged, *User.groups.through.objects.values_list("user", flat=True)])
    if state == "off_ladder":
        return rows.filter(off_ladder=True)
    return rows.filter(**{f"{state}_until__gt": timezone.now()}).order_by(f"{state}_until", "pk")


@admin.register(User)
class PlayerAdmin(ViewingAdmin[User]):
    folder = "players"
    search_label = _("Start of a name")
    filters = [lists.Filter("state", _("Show"), STATES, _in_state)]
    row_actions = details.PLAYER_ACTIONS

    def get_urls(self) -> list[URLPattern]:
        return [*super().get_urls(), self.route("fair-play/", self.fair_play_page, "fair_play")]

    def search(self, request: HttpRequest, rows: QuerySet[User], text: str) -> QuerySet[User]:
        if rows.query.where:  # The chosen filter's index is more selective than that of names.
            return rows.filter(name_folded__startswith=spelling.fold(text))
        return names.starting_with(rows, text).order_by("name_folded")

    def detail_context(self, moderator: User, row: User) -> dict[str, Any]:
        return {"title": row.known_name, "details": details.player_context(moderator, row)}

    def fair_play_page(self, request: SignedInRequest) -> HttpResponse:
        context = {
            "title": _("Fair play"),
            "findings": findings.of_listed(findings.listed().exclude(user=request.user)[:MAX_FINDINGS]),
            "screened": due.screened_today(),
            "budget": settings.SCREENINGS_PER_DAY,
            "pairs": farming.suspicious_pairs(),
            "days": farming.PERIOD.days,
        }
        return self.page(request, "fair_play", context)
