from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from django import forms
from django.http import QueryDict
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from config.forms.fields import MultilineField
from config.refusals import Refusal
from games.moderation import audit
from games.ratings.preview import Effect

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Action(forms.Form):
    """The service behind an action checks everything again, under its lock."""

    slug: ClassVar[str]
    title: ClassVar["StrOrPromise"]
    done: ClassVar["StrOrPromise"]
    severe: ClassVar[bool] = False
    answers_reports: ClassVar[bool] = True
    """Whether, begun from a report, it offers to uphold that report too."""
    reason_help: ClassVar["StrOrPromise"] = _("The players concerned will read this.")

    def __init__(self, moderator: User, subject: Any, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.moderator, self.subject = moderator, subject
        self.add_fields()
        self.fields["reason"] = MultilineField(
            label=_("Reason"),
            help_text=self.reason_help,
            max_length=audit.MAX_REASON,
            widget=forms.Textarea({"rows": 3}),
        )

    @classmethod
    def applies_to(cls, subject: Any) -> bool:
        return True

    @classmethod
    def authorise(cls, moderator: User, subject: Any) -> bool:
        """Raises `Refusal`. True where the only staff member is acting in their own case."""
        raise NotImplementedError

    @classmethod
    def url(cls, subject: Any) -> str:
        return reverse(
            f"admin:{subject._meta.app_label}_{subject._meta.model_name}_{cls.slug}", args=[subject.pk]
        )

    @property
    def reason(self) -> str:
        return self.cleaned_data["reason"]

    @property
    def about(self) -> str:
        return str(self.subject)

    @property
    def back(self) -> str:
        meta = self.subject._meta
        return reverse(f"admin:{meta.app_label}_{meta.model_name}_change", args=[self.subject.pk])

    def add_fields(self) -> None:
        """What the moderator chooses, besides the reason."""

    def consequences(self) -> list[str]:
        """What will happen, in sentences. Raises `Refusal`. If they change, the preview is shown again."""
        raise NotImplementedError

    def ratings(self) -> Effect | None:
        return None

    def perform(self) -> str | None:
        """Returns a secret to show once, if it makes one."""
        raise NotImplementedError


class Button(NamedTuple):
    title: "StrOrPromise"
    url: str
    severe: bool


class Buttons(NamedTuple):
    offered: list[Button]
    refusal: "StrOrPromise"
    """Why there are none."""


def buttons(moderator: User, subject: Any, actions: Sequence[type[Action]]) -> Buttons:
    offered: list[Button] = []
    refusals: list[StrOrPromise] = []
    for action in actions:
        if action.applies_to(subject):
            try:
                action.authorise(moderator, subject)
            except Refusal as refusal:
                refusals.append(refusal.message)
            else:
                offered.append(Button(action.title, action.url(subject), action.severe))
    return Buttons(offered, refusals[0] if refusals and not offered else "")
