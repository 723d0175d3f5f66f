from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.decorators import SignedInRequest
from accounts.models import User
from games.moderation import reports, rights, waiting_reports
from games.moderation.models import AuditEntry, Report

from . import details, lists, tournaments
from .actions import chat
from .actions import reports as report_actions
from .actions.base import buttons
from .base import ViewingAdmin


def _with_status(rows: QuerySet[Report], status: str) -> QuerySet[Report]:
    """Open reports are listed oldest first, and closed ones newest first."""
    return rows.filter(status=status).order_by("pk" if status == Report.Status.OPEN else "-pk")


@admin.register(Report)
class ReportAdmin(ViewingAdmin[Report]):
    folder = "reports"
    search_label = _("Player's name, or match number")
    filters = [lists.Filter("status", _("Status"), Report.Status.choices, _with_status, Report.Status.OPEN)]
    row_actions = report_actions.ALL

    def visible_rows(self, moderator: User) -> QuerySet[Report]:
        return rights.readable_reports(moderator).select_related("reporter", "player")

    def list_page(self, request: SignedInRequest) -> HttpResponse:
        waiting_reports.mark_seen(request.user)
        return super().list_page(request)

    def search(self, request: HttpRequest, rows: QuerySet[Report], text: str) -> QuerySet[Report]:
        person = names.find_user(text)
        about = Q(player=person) | Q(reporter=person) if person else Q(match=lists.id_in(text))
        return rows.filter(pk__in=Report.objects.filter(about).values("pk"))

    def detail_context(self, moderator: User, row: Report) -> dict[str, Any]:
        answer = AuditEntry.objects.filter(report=row).select_related("moderator", "player")
        context = {
            "report": row,
            "from_report": f"?report={row.pk}",
            "report_buttons": buttons(moderator, row, report_actions.ALL),
            "answer": answer,
            "reporter_counts": reports.counts_for(row.reporter, moderator),
        }
        if row.message:
            context["message_buttons"] = buttons(moderator, row.message, [chat.Hide])
        if row.match and moderator.has_perm("games.view_match"):
            context |= details.match_context(moderator, row.match)
        if row.tournament and moderator.has_perm("games.view_match"):
            context |= tournaments.context(moderator, row.tournament)
        if moderator.has_perm("accounts.view_user"):
            context["people"] = [details.player_context(moderator, person) for person in reports.accused(row)]
        return context
