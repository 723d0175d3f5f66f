"""Answering a report."""

from typing import ClassVar

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.moderation import reports
from games.moderation.models import Report

from .base import Action


class ReportAction(Action[Report]):
    upheld: ClassVar[bool]
    reason_help = _("The report's author will read this.")
    answers_reports = False

    @staticmethod
    def applies_to(subject: Report) -> bool:
        return subject.status == Report.Status.OPEN

    authorise = staticmethod(reports.authorise)

    @property
    def back(self) -> str:
        return reverse("admin:moderation_report_changelist")

    def perform(self) -> None:
        reports.close(self.moderator, self.subject.pk, self.reason, upheld=self.upheld)


class Uphold(ReportAction):
    slug = "uphold"
    title = _("Uphold the report")
    done = _("The report is upheld.")
    upheld = True
    fixed_explanation = [_("The report is upheld, and its author is told so."), _("Nothing else changes.")]


class Dismiss(ReportAction):
    slug = "dismiss"
    title = _("Dismiss the report")
    done = _("The report is dismissed.")
    upheld = False
    fixed_explanation = [_("The report's author is told that nothing needs to be done.")]


ALL = [Uphold, Dismiss]
