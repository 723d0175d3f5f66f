from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from config.display import zones
from config.forms.widgets import Segmented


class SettingsForm(forms.ModelForm):
    """A form for some of a user's settings, `mail` among them."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["mail"].required = False  # A site without a mail server does not show it.

    def clean_mail(self) -> str:
        return self.cleaned_data["mail"] or self.initial["mail"]

    def save(self, commit: bool = True) -> User:
        before, after = self.initial["mail"], self.instance.mail
        more_mail = before != after and (before == User.Mail.OFF or after == User.Mail.PROMPT)
        self.instance.mail_resumed = more_mail
        # Saving the whole row could undo what a moderator has just done to it.
        self.instance.save(update_fields=[*self.fields, *(["mail_resumed"] if more_mail else [])])
        return self.instance


class PreferencesForm(SettingsForm):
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
        fields = ["theme", "language", "time_zone", "confirm", "sound", "chat"]
        fields += ["auto_next_match", "hide_presence"]
        fields += ["mail"]  # Not shown here, but programs written for the first release may post it.
        widgets = {"theme": Segmented, "confirm": Segmented}
        labels = {
            "theme": _("Theme"),
            "confirm": _("Ask me to confirm each move"),
            "sound": _("Play a sound when it is my turn"),
            "chat": _("Chat with the other players"),
            "auto_next_match": _("After my turn, go on to the next match that waits for me"),
            "hide_presence": _("Hide that I am online, or at the table"),
        }
        help_texts = {
            "confirm": _("This guards against a slip of the finger."),
            "chat": _("When this is off, you see no messages and cannot send any."),
        }


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What is it for?"), max_length=60, required=False)
