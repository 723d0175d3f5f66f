"""Actions on a group."""

from django import forms
from django.utils.translation import gettext_lazy as _

from games.groups import leading
from games.models import Group
from games.moderation import groups

from .base import Action


class GroupAction(Action[Group]):
    authorise = staticmethod(groups.authorise)
    answers_reports = False

    @staticmethod
    def applies_to(subject: Group) -> bool:
        return not subject.is_closed


class Rename(GroupAction):
    slug = "rename"
    title = _("Rename the group and erase its note")
    done = _("The group is renamed.")

    def add_fields(self) -> None:
        self.fields["name"] = forms.CharField(label=_("New name"), max_length=leading.MAX_NAME_LENGTH)

    def perform(self) -> None:
        groups.rename(self.moderator, self.subject.pk, self.reason, self.cleaned_data["name"])


class NameLeader(GroupAction):
    slug = "leader"
    title = _("Name a leader")
    done = _("The group has a new leader.")
    fixed_explanation = [_("A leader manages the children’s accounts, so be sure who this is.")]

    def add_fields(self) -> None:
        self.fields["name"] = forms.CharField(label=_("Player name"), max_length=150)

    def perform(self) -> None:
        groups.name_leader(self.moderator, self.subject.pk, self.reason, self.cleaned_data["name"])


class RemoveMember(GroupAction):
    slug = "remove"
    title = _("Remove a leader or a member")
    done = _("The player is removed.")
    severe = True
    fixed_explanation = [
        _("The group’s link is renewed. If no leader is left, name one next."),
        _("The children’s cards that this person printed stop working."),
    ]

    def add_fields(self) -> None:
        members = (
            self.subject.members.filter(in_care=False).select_related("user").order_by("user__name_folded")
        )
        choices = {member.user_id: member.user.known_name for member in members}
        self.fields["player"] = forms.TypedChoiceField(label=_("Player"), choices=choices, coerce=int)

    def perform(self) -> None:
        groups.remove(self.moderator, self.subject.pk, self.reason, self.cleaned_data["player"])


class Close(GroupAction):
    slug = "close"
    title = _("Close the group")
    done = _("The group is closed.")
    severe = True
    fixed_explanation = [
        _("The children’s accounts that this group looks after are deleted."),
        _("This cannot be undone."),
    ]

    def perform(self) -> None:
        groups.close(self.moderator, self.subject.pk, self.reason)


ALL = [Rename, NameLeader, RemoveMember, Close]
