"""Answering a report."""

from typing import ClassVar

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from games.moderation import reports
from games.moderation.models import Report

from .base import Action


class Answer(Action):
    subject: Report
    upheld: ClassVar[bool]
    reason_help = gettext_lazy("The report's author will read this.")
    answers_reports = False

    @classmethod
    def applies_to(cls, subject: Report) -> bool:
        return subject.status == Report.Status.OPEN

    @classmethod
    def authorise(cls, moderator: User, subject: Report) -> bool:
        return reports.authorise(moderator, subject)

    @property
    def back(self) -> str:
        return reverse("admin:moderation_report_changelist")

    def perform(self) -> None:
        reports.close(self.moderator, self.subject.pk, self.reason, upheld=self.upheld)


class Uphold(Answer):
    slug = "uphold"
    title = gettext_lazy("Uphold the report")
    done = gettext_lazy("The report is upheld.")
    upheld = True

    def consequences(self) -> list[str]:
        return [_("The report is upheld, and its author is told so."), _("Nothing else changes.")]


class Dismiss(Answer):
    slug = "dismiss"
    title = gettext_lazy("Dismiss the report")
    done = gettext_lazy("The report is dismissed.")
    upheld = False

    def consequences(self) -> list[str]:
        return [_("The report's author is told that nothing needs to be done.")]


ALL = [Uphold, Dismiss]
