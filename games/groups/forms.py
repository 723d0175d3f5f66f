"""The forms only read what was chosen. The services decide whether it is allowed."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import mentions
from config.forms.editing import EditForm
from config.forms.fields import MultilineField
from config.forms.widgets import Segmented
from games import catalog, plain_text
from games.models import SEATS, Clock, Group, Terms
from games.rules.house import write_faces
from games.setup.forms import HouseRulesForm
from games.tournaments.forms import MINUTES_AT_ONE_SITTING, USUAL_MINUTES, time_choices

from .leading import MAX_NAME_LENGTH, MAX_NOTE_LENGTH


class NewGroupForm(forms.Form):
    name = forms.CharField(label=_("Name of the group"), max_length=MAX_NAME_LENGTH)


class SettingsForm(EditForm):
    name = NewGroupForm.base_fields["name"]
    note = MultilineField(
        label=_("Note to the members"),
        help_text=_("It stands at the top of the group’s page, and every member gets a notice."),
        required=False,
        max_length=MAX_NOTE_LENGTH,
        widget=forms.Textarea({"rows": 3}),
    )
    free_chat = forms.BooleanField(
        label=_("Allow typed messages in children’s matches"),
        help_text=_("Otherwise their chat has only a few set phrases. Leaders can read it either way."),
        required=False,
    )

    class Meta:
        model = Group
        fields = ["name", "note", "free_chat"]

    def __init__(self, data: Any, group: Group) -> None:
        super().__init__(
            data, instance=group, initial={"name": group.title, "note": mentions.to_names(group.note)}
        )

    def clean_note(self) -> str:
        return "\n".join(map(plain_text.one_line, self.cleaned_data["note"].split("\n")))


class UsualForm(HouseRulesForm):
    players = forms.TypedChoiceField(
        label=_("Show the dice and the durations for this many players"),
        choices=[(count, count) for count in SEATS],
        coerce=int,
        initial=SEATS[0],
        widget=Segmented,
    )
    clock = forms.ChoiceField(label=_("Clock"), choices=Clock, initial=Clock.NONE)

    def terms_by_players(self) -> list[Terms]:
        chosen = self.cleaned_data
        terms = Terms(chosen["game"], clock=chosen["clock"], goal=chosen["goal"])
        dice = {
            each.players: write_faces(each.dice)
            for each in self.dice_choices()
            if each.game.slug == terms.game and chosen["own_dice"]
        }
        return [replace(terms, players=count, faces=dice.get(count, "")) for count in SEATS]


class SeasonForm(forms.Form):
    first_day = forms.DateField(label=_("First day"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    last_day = forms.DateField(label=_("Last day"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))


class TournamentNowForm(forms.Form):
    game = forms.ChoiceField(choices=[(slug, game.title) for slug, game in catalog.GAMES.items()])
    minutes = forms.TypedChoiceField(
        label=_("How long do you have?"),
        choices=time_choices(MINUTES_AT_ONE_SITTING),
        coerce=int,
        initial=USUAL_MINUTES,
    )
    plays = forms.BooleanField(label=_("I play too"), required=False)
