from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms.settings import SettingsForm
from accounts.models import User
from config.forms.widgets import Choices, Segmented

from .models import WEBHOOK_FORMATS, Receiver

HOURS = [("", "–"), *((hour, f"{hour:02}:00") for hour in range(24))]


class AlertSettingsForm(SettingsForm):
    quiet_from = forms.TypedChoiceField(
        label=_("Quiet from"), choices=HOURS, coerce=int, empty_value=None, required=False
    )
    quiet_until = forms.TypedChoiceField(
        label=_("Quiet until"), choices=HOURS, coerce=int, empty_value=None, required=False
    )

    changed_together = {"quiet_from", "quiet_until"}

    class Meta:
        model = User
        fields = ["live_alerts", "mail", "quiet_from", "quiet_until"]
        widgets = {"mail": Choices}
        labels = {
            "live_alerts": _("Alert me when someone wants a live match"),
            "mail": _("Email me about turns, challenges and results"),
        }
        help_texts = {
            "live_alerts": _("At most once in 3 hours, on your devices and webhooks, and never by email.")
        }

    def clean(self) -> dict[str, Any]:
        hours = {self.cleaned_data.get(name) for name in ("quiet_from", "quiet_until")}
        if not self.errors and hours != {None} and len(hours - {None}) < 2:
            self.add_error("quiet_until", _("Choose two different hours, or leave both empty."))
            self.fields["quiet_until"].widget.attrs["autofocus"] = True  # On a phone it is below the screen.
        return self.cleaned_data

    def save(self, commit: bool = True) -> User:
        user, before = super().save(), self.initial["mail"]
        if before == User.Mail.OFF and user.mail != User.Mail.OFF:
            User.objects.filter(pk=user.pk).update(mail_resumed=True)
        return user


class WebhookForm(forms.Form):
    format = forms.ChoiceField(
        label=_("Service"),
        choices=[(choice.value, choice.label) for choice in WEBHOOK_FORMATS],
        initial=Receiver.Format.NTFY,
        widget=Segmented,
    )
    url = forms.CharField(
        label=_("Web address"),
        widget=forms.URLInput(attrs={"autocomplete": "off"}),
        help_text=_(
            "For ntfy, the address of a topic whose name is hard to guess. Discord and Slack give you a "
            "webhook address in a channel’s settings. JSON is for your own programs."
        ),
    )


class DeviceForm(forms.Form):
    """A browser's push subscription."""

    endpoint = forms.CharField()
    p256dh = forms.CharField(max_length=100)
    auth = forms.CharField(max_length=64)
