"""Actions on a player's access: a password reset link, and a change of role."""

from django import forms
from django.utils import formats, timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from config.forms.widgets import Choices
from games.moderation import access
from games.moderation.access import Role

from .base import Sentences
from .players import PlayerAction

ROLE_DESCRIPTIONS = {
    Role.PLAYER: _("They will have no special rights."),
    Role.MODERATOR: _("They can read reports, private matches and chats, and act on them."),
    Role.SUPERUSER: _("They can moderate, change the site's settings and anyone's rights, even yours."),
}


class ResetLink(PlayerAction):
    slug = "reset-link"
    title = _("Make a password reset link")
    is_one_step = True
    answers_reports = False
    fixed_explanation = [
        _("You are shown a link and its QR code, once."),
        _("Whoever opens it can choose this account's password, so be sure who is asking."),
        _("It works one time, for a day, and stops working if the player logs in first."),
        _("Using it removes their passkeys."),
    ]
    authorise = staticmethod(access.check_reset_link)

    def perform(self) -> str:
        return access.issue_reset_link(self.moderator, self.subject)


class ChangeRole(PlayerAction):
    slug = "rights"
    title = _("Change their rights")
    done = _("The rights are changed.")
    answers_reports = False

    @staticmethod
    def authorise(moderator: User, subject: User) -> bool:
        access.check_role_change(moderator, subject)
        return False  # Never their own case: nobody may change their own role.

    def add_fields(self) -> None:
        self.fields["role"] = forms.TypedChoiceField(
            label=_("Role"), choices=Role, coerce=Role, initial=access.role_of(self.subject), widget=Choices
        )

    def explanation(self) -> Sentences:
        role = self.cleaned_data["role"]
        if role != Role.PLAYER and (link := access.last_reset_link(self.subject)):
            warning = _("%(name)s made a reset link for this account on %(day)s. Be sure who holds it now.")
            day = formats.date_format(timezone.localtime(link.at))
            return [ROLE_DESCRIPTIONS[role], warning % {"name": link.moderator.known_name, "day": day}]
        return [ROLE_DESCRIPTIONS[role]]

    def perform(self) -> None:
        access.set_role(self.moderator, self.subject, self.reason, self.cleaned_data["role"])


ALL = [ResetLink, ChangeRole]
