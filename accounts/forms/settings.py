from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts import names, zones
from accounts.models import User
from accounts.widgets import Choices, Segmented


class PreferencesForm(forms.ModelForm):
    language = forms.ChoiceField(
        label=_("Language"),
        required=False,
        choices=[("", _("Like my browser")), *settings.LANGUAGES],
        widget=Segmented,
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"), required=False, choices=lambda: [("", _("Like my device")), *zones.choices()]
    )

    class Meta:
        model = User
        fields = ["theme", "language", "time_zone", "confirm", "sound", "chat", "mail"]
        widgets = {"theme": Segmented, "confirm": Segmented, "mail": Choices}
        labels = {
            "theme": _("Theme"),
            "confirm": _("Ask me to confirm each move"),
            "sound": _("Play a sound when it is my turn"),
            "chat": _("Chat with the other players"),
            "mail": _("Email me about turns, challenges and results"),
        }
        help_texts = {
            "confirm": _("This guards against a slip of the finger."),
            "chat": _("When this is off, you see no messages and cannot send any."),
        }

    def save(self, commit: bool = True) -> Any:
        # Saving the whole row could undo what a moderator has just done to it.
        self.instance.save(update_fields=self.Meta.fields)
        return self.instance


class BlockForm(forms.Form):
    name = forms.CharField(label=_("Player name"), max_length=150)

    def clean_name(self) -> str:
        if player := names.find_user(self.cleaned_data["name"]):
            return player.username
        raise forms.ValidationError(_("No player has this name."))


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What is it for?"), max_length=60, required=False)
