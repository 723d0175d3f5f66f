from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from config.display import zones
from config.forms.editing import EditForm
from config.forms.widgets import Segmented


class SettingsForm(EditForm):
    """A form for some of a user's settings."""

    def save(self, commit: bool = True) -> User:
        # Saving the whole row could undo what a moderator has just done to it.
        self.instance.save(update_fields=self.changed_data)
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
