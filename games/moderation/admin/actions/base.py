from collections.abc import Sequence
from typing import ClassVar, Generic, NamedTuple, TypeAlias, TypeVar

from django import forms
from django.db.models import Model
from django.http import QueryDict
from django.urls import reverse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from config.forms.fields import MultilineField
from config.refusals import Refusal
from games.models import SiteClock
from games.moderation import audit, rights
from games.moderation.models import Report

Row = TypeVar("Row", bound=Model)
Text: TypeAlias = str | Promise
Sentences = Sequence[Text]


class Action(forms.Form, Generic[Row]):
    """A moderator's action on one row, its `subject`. Its service repeats every check, under a lock."""

    slug: ClassVar[str]
    title: ClassVar[Text]
    done: ClassVar[Text]
    """The success message."""
    fixed_explanation: ClassVar[Sentences] = ()
    """Override `explanation` instead if it depends on the subject or the form."""
    severe: ClassVar[bool] = False
    answers_reports: ClassVar[bool] = True
    """Whether the form has a box to uphold the report that it was opened from."""
    is_one_step: ClassVar[bool] = False
    """Whether it needs no reason and no preview, as it harms nobody and changes no match."""
    reason_help: ClassVar[Text] = _("The players concerned will read this.")

    def __init__(self, moderator: User, subject: Row, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.moderator, self.subject = moderator, subject
        self.add_fields()
        if not self.is_one_step:
            self.fields["reason"] = MultilineField(
                label=_("Reason"),
                help_text=str(self.reason_help),
                max_length=audit.MAX_REASON_LENGTH,
                widget=forms.Textarea({"rows": 3}),
            )

    @staticmethod
    def applies_to(subject: Row, /) -> bool:
        return True

    @staticmethod
    def authorise(moderator: User, subject: Row, /) -> bool:
        """Raises `Refusal`, or returns `own_case`, as `rights.authorise` does."""
        raise NotImplementedError

    @classmethod
    def refusal(cls, moderator: User, subject: Row) -> Refusal | None:
        try:
            cls.authorise(moderator, subject)
        except Refusal as refusal:
            return refusal
        return None

    @classmethod
    def upholds(cls, report: Report) -> bool:
        """A sanction agrees with a complaint, but not with a player's answer to a decision."""
        return cls.answers_reports and report.kind != Report.Kind.ANSWER

    @classmethod
    def url(cls, subject: Row) -> str:
        return _admin_url(subject, cls.slug)

    @property
    def reason(self) -> str:
        return self.cleaned_data["reason"]

    @property
    def about(self) -> Text:
        """The subject, as the page's heading names it."""
        return str(self.subject)

    @property
    def back(self) -> str:
        """The URL to return to afterwards."""
        return _admin_url(self.subject, "change")

    def add_fields(self) -> None:
        """Add the fields that come before the reason."""

    def explanation(self) -> Sentences:
        """What the action means. Its effect on matches, tournaments and ratings is found by running it."""
        return self.fixed_explanation

    def perform(self) -> str | None:
        """Call the service. Returns the path of a secret link to show once, if the action makes one."""
        raise NotImplementedError


class SiteAction(Action[SiteClock]):
    """An action on the whole site, offered by the overview."""

    reason_help = _("This goes into the audit log.")
    answers_reports = False

    @staticmethod
    def authorise(moderator: User, subject: SiteClock) -> bool:
        return rights.authorise(moderator)

    @property
    def back(self) -> str:
        return reverse("admin:index")


def _admin_url(row: Model, page: str) -> str:
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_{page}", args=[row.pk])


class Button(NamedTuple):
    title: Text
    url: str
    severe: bool


class Buttons(NamedTuple):
    allowed: list[Button]
    refusal: Refusal | None
    """The first refusal, which is shown if no button is allowed."""


def buttons(moderator: User, subject: Row, actions: Sequence[type[Action[Row]]]) -> Buttons:
    refusals = {each: each.refusal(moderator, subject) for each in actions if each.applies_to(subject)}
    allowed = [Button(each.title, each.url(subject), each.severe) for each in refusals if not refusals[each]]
    return Buttons(allowed, next(filter(None, refusals.values()), None))
