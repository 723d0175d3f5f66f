from django import forms
from django.utils.translation import gettext_lazy as _

from games import plain_text
from games.wording.durations import minutes_in_words

from .models import MAX_NOTE_LENGTH

MAX_USES = 300
DAYS = (1, 7, 30)


class SignupLinkForm(forms.Form):
    note = forms.CharField(
        label=_("Who is it for?"),
        help_text=_("Such as “Tuesday club”. Only moderators see this."),
        max_length=MAX_NOTE_LENGTH,
    )
    max_uses = forms.IntegerField(
        label=_("How many people can sign up with it?"), min_value=1, max_value=MAX_USES, initial=1
    )
    days = forms.TypedChoiceField(
        label=_("How long does it work?"),
        choices=lambda: [(days, minutes_in_words(days * 24 * 60)) for days in DAYS],
        coerce=int,
        initial=7,
    )

    def clean_note(self) -> str:
        note = plain_text.one_line(self.cleaned_data["note"])
        if plain_text.is_blank(note):
            raise forms.ValidationError(self.fields["note"].error_messages["required"])
        return note
