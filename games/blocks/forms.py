from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import names


class BlockForm(forms.Form):
    # `createsuperuser` allows longer names than signing up does.
    name = forms.CharField(
        label=_("Player name"), max_length=150, error_messages={"max_length": _("No player has this name.")}
    )

    def clean_name(self) -> str:
        if player := names.find_user(self.cleaned_data["name"]):
            return player.username
        raise forms.ValidationError(_("No player has this name."))
