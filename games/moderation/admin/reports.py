from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import mentions, names
from games.moderation import audit, reports, rights
from games.moderation.models import AuditEntry, Report

from . import details, lists
from .actions import chat
from .actions import reports as answers
from .actions.base import buttons
from .base import ViewingAdmin, viewer


def _with_status(rows: QuerySet[Report], status: str) -> QuerySet[Report]:
    """The queue starts with whoever has waited longest."""
    return rows.filter(status=status).order_by("pk" if status == Report.Status.OPEN else "-pk")


@admin.register(Report)
class ReportAdmin(ViewingAdmin):
    folder = "reports"
    search_label = _("Player's name, or match number")
    filters = [lists.Filter("status", _("Status"), Report.Status.choices, _with_status, Report.Status.OPEN)]
    offers = answers.ALL

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return rights.readable_reports(viewer(request)).select_related("reporter", "player")

    def search(self, request: HttpRequest, rows: QuerySet[Report], text: str) -> QuerySet[Report]:
        person = names.find_user(text)
        about = Q(player=person) | Q(reporter=person) if person else Q(match=lists.number_in(text) or 0)
        return rows.filter(pk__in=Report.objects.filter(about).values("pk"))

    def prepare(self, rows: list[Report]) -> list[Report]:
        return mentions.with_names(rows, "text")

    def details(self, request: HttpRequest, row: Report) -> dict[str, Any]:
        moderator = viewer(request)
        mentions.with_names([row, *filter(None, [row.message])], "text")
        answer = AuditEntry.objects.filter(report=row).select_related("moderator", "player")
        context = {
            "title": str(row),
            "report": row,
            "from_report": f"?report={row.pk}",
            "report_buttons": buttons(moderator, row, answers.ALL),
            "answer": audit.with_names(answer),
            "record": reports.record_of(row.reporter, moderator),
        }
        if row.message:
            context["message_buttons"] = buttons(moderator, row.message, [chat.Hide])
        if row.match and moderator.has_perm("games.view_match"):
            context |= details.match_file(moderator, row.match)
        if moderator.has_perm("accounts.view_user"):
            context["people"] = [details.player_file(moderator, person) for person in reports.accused(row)]
        return context
