"""The forms only read what was typed. The services decide whether it is allowed."""

from typing import Any

from allauth.account.fields import PasswordField, SetPasswordField
from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.forms.auth import ProofForm, RewordedFields
from accounts.models import User
from config.forms.fields import MultilineField
from config.forms.widgets import Choices
from games.models import Group

from .care import MAX_NAME_LENGTH

MAX_LIST_LENGTH = 100_000
NOT_REMEMBERED = {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}


class ListForm(forms.Form):
    names = MultilineField(
        label=_("First names"),
        help_text=_("One on each line, or copied from a spreadsheet. You will check the list next."),
        max_length=MAX_LIST_LENGTH,
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false"}),
    )


class NameForm(forms.Form):
    first_name = forms.CharField(label=_("First name"), max_length=MAX_NAME_LENGTH)


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("The code on your card"), max_length=40, widget=forms.TextInput(NOT_REMEMBERED)
    )


class OtherGroupForm(forms.Form):
    group = forms.ModelChoiceField(
        Group.objects.none(),
        label=_("Group"),
        help_text=_("These are your other groups. To use someone else’s, first join it by its link."),
    )
    move = forms.TypedChoiceField(
        label=_("Who looks after the account?"),
        choices=[
            ("no", _("This group’s leaders. The child is in both groups.")),
            ("yes", _("That group’s leaders. The child leaves this group, and resigns its running matches.")),
        ],
        coerce=lambda chosen: chosen == "yes",
        initial="no",
        widget=Choices,
    )

    def __init__(self, data: Any, leader: User, group: Group) -> None:
        super().__init__(data)
        others = Group.objects.filter(members__user=leader).exclude(pk=group.pk).order_by("pk")
        self.fields["group"].queryset = others  # type: ignore[attr-defined]


class PutInCareForm(RewordedFields, NameForm, ProofForm):
    field_order = ["first_name", "password"]


class HandOverForm(RewordedFields, forms.Form):
    username = forms.CharField(
        label=_("Player name"),
        help_text=_("Everyone on the site can see it, so do not use the child’s real name."),
        max_length=names.MAX_LENGTH,
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none"}),
    )
    password1 = SetPasswordField(label=_("Password"))
    password2 = PasswordField(label=_("Password again"), autocomplete="new-password")

    def clean_username(self) -> str:
        return names.clean(self.cleaned_data["username"])

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["password1"] != self.cleaned_data["password2"]:
            self.add_error("password2", _("The two passwords differ."))
