"""Actions that let someone in."""

from django import forms
from django.utils import formats, timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from config.forms.widgets import Choices
from games.moderation import access
from games.moderation.access import Role

from .players import PlayerAction

POWERS = {
    Role.PLAYER: gettext_lazy("They will have no special rights."),
    Role.MODERATOR: gettext_lazy("They can read reports, private matches and chats, and act on them."),
    Role.SUPERUSER: gettext_lazy(
        "They can moderate, change the site's settings and anyone's rights, even yours."
    ),
}


class ResetLink(PlayerAction):
    slug = "reset-link"
    title = gettext_lazy("Make a password reset link")
    reason_help = gettext_lazy("Say how you made sure who is asking. The player will read this.")
    answers_reports = False

    @classmethod
    def authorise(cls, moderator: User, subject: User) -> bool:
        return access.check_reset_link(moderator, subject)

    def consequences(self) -> list[str]:
        return [
            _("You are shown a link, once. Whoever opens it can choose this account's password."),
            _("It works one time, for a day, and stops working if the player logs in first."),
        ]

    def perform(self) -> str:
        return access.issue_reset_link(self.moderator, self.subject, self.reason)


class ChangeRole(PlayerAction):
    slug = "rights"
    title = gettext_lazy("Change their rights")
    done = gettext_lazy("The rights are changed.")
    answers_reports = False

    @classmethod
    def authorise(cls, moderator: User, subject: User) -> bool:
        access.check_role_change(moderator, subject)
        return False

    def add_fields(self) -> None:
        self.fields["role"] = forms.TypedChoiceField(
            label=_("Role"), choices=Role, coerce=Role, initial=access.role_of(self.subject), widget=Choices
        )

    def consequences(self) -> list[str]:
        role = self.cleaned_data["role"]
        access.check_promotion(self.subject, role)
        sentences = [str(POWERS[role])]
        if role != Role.PLAYER and (link := access.last_reset_link(self.subject)):
            warning = _("%(name)s made a reset link for this account on %(day)s. Be sure who holds it now.")
            day = formats.date_format(timezone.localtime(link.at))
            sentences.append(warning % {"name": link.moderator.display_name, "day": day})
        return sentences

    def perform(self) -> None:
        access.set_role(self.moderator, self.subject, self.reason, self.cleaned_data["role"])


ALL = [ResetLink, ChangeRole]
