"""Posting the site's announcement, and taking it down."""

from datetime import timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from config.forms.fields import KEPT_UNTIL_SENT
from games.models import SiteClock
from games.moderation import announcing
from games.wording.durations import minutes_in_words

from .base import Sentences, SiteAction

MINUTES = (60, 24 * 60, 3 * 24 * 60, 7 * 24 * 60, 30 * 24 * 60)


class Announce(SiteAction):
    slug = "announce"
    title = _("Post an announcement")
    done = _("The announcement is posted.")
    about = _("It stands at the top of every page that has no board.")

    def __init__(self, moderator: User, subject: SiteClock, data: QueryDict | None = None) -> None:
        super().__init__(moderator, subject, data)
        del self.fields["reason"]

    def add_fields(self) -> None:
        for code, name in settings.LANGUAGES:
            self.fields[code] = forms.CharField(
                label=name,
                max_length=announcing.MAX_LENGTH,
                required=False,
                widget=forms.TextInput(KEPT_UNTIL_SENT),
            )
        self.fields["minutes"] = forms.TypedChoiceField(
            label=_("Shown for"),
            choices=[(minutes, minutes_in_words(minutes)) for minutes in MINUTES],
            coerce=int,
            initial=MINUTES[1],
        )

    @property
    def texts(self) -> dict[str, str]:
        return {code: text for code, _name in settings.LANGUAGES if (text := self.cleaned_data.get(code))}

    def clean(self) -> dict[str, Any]:
        if not self.errors and not self.texts:
            raise forms.ValidationError(_("Write it in at least one language."))
        return self.cleaned_data

    def explanation(self) -> Sentences:
        return [*self.texts.values(), _("It replaces any earlier announcement.")]

    def perform(self) -> None:
        announcing.post(self.moderator, self.texts, timedelta(minutes=self.cleaned_data["minutes"]))


class TakeDown(SiteAction):
    slug = "unannounce"
    title = _("Take the announcement down")
    done = _("The announcement is taken down.")
    about = Announce.about
    fixed_explanation = [_("Pages no longer show it.")]

    def perform(self) -> None:
        announcing.take_down(self.moderator, self.reason)
