"""The forms for real boards: who plays on them, and their results."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from config.forms.fields import MultilineField
from config.forms.widgets import Segmented

from .models import Table


class InPersonForm(forms.Form):
    members = forms.TypedMultipleChoiceField(
        label=_("Members of the group"), coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )
    names = MultilineField(
        label=_("Names of people without an account"),
        help_text=_("One on each line."),
        required=False,
        max_length=10_000,
        widget=forms.Textarea({"rows": 5}),
    )

    def __init__(self, data: Any, members: list[User]) -> None:
        super().__init__(data)
        choices = [(member.pk, member.known_name) for member in members]
        self.fields["members"].choices = choices  # type: ignore[attr-defined]


class ResultForm(forms.Form):
    """The rules know winners and the others, and no further order."""

    ABSENT = 0

    def __init__(self, data: Any, table: Table, names: Mapping[int, str]) -> None:
        super().__init__(data)
        choices = [(1, _("Win")), (2, _("Loss")), (self.ABSENT, _("Did not come"))]
        for seat, player in enumerate(table.players):
            entered = table.places and min(table.places[seat] or self.ABSENT, 2)
            self.fields[f"place{seat}"] = forms.TypedChoiceField(
                label=names.get(player, ""), choices=choices, coerce=int, widget=Segmented, initial=entered
            )

    def clean(self) -> None:
        chosen = set(self.cleaned_data.values())
        if 2 in chosen and 1 not in chosen and not self.errors:
            raise forms.ValidationError(_("Someone must have won, if someone lost."))

    def places(self) -> list[int | None]:
        return [self.cleaned_data[name] or None for name in self.fields]
