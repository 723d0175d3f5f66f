from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _

from config.forms.widgets import Choices
from games import plain_text, wording
from games.models import SEATS, Seat, Terms
from games.models.bot_names import BOT_NAMES
from games.models.seat import MAX_NICKNAME_LENGTH
from games.rules.interface import Ruleset
from games.services.lobby.practice import Player
from games.setup.forms import HouseRulesForm

PERSON = "person"
ALL_SEATS = "all"


class DeviceForm(HouseRulesForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for number in range(1, SEATS[-1] + 1):
            needed = number <= SEATS[0]
            self.fields[f"seat{number}"] = forms.ChoiceField(
                label=_("Player %(number)d") % {"number": number},
                choices=[
                    *([] if needed else [("", _("Nobody"))]),
                    (PERSON, _("A person")),
                    *BOT_NAMES.items(),
                ],
                required=needed,
            )
            self.fields[f"name{number}"] = forms.CharField(
                label=_("Name of player %(number)d") % {"number": number},
                max_length=MAX_NICKNAME_LENGTH,
                required=False,
                validators=[
                    RegexValidator(
                        plain_text.CONTROL,
                        _("A name cannot hold invisible characters."),
                        inverse_match=True,
                    )
                ],
                widget=forms.TextInput(
                    {"autocomplete": "off", "autocapitalize": "words", "placeholder": _("First name")}
                ),
            )

    @staticmethod
    def initial_from(seats: Sequence[Seat]) -> dict[str, str]:
        initial = {}
        for number, seat in enumerate(seats, 1):
            initial[f"seat{number}"] = seat.bot or PERSON
            initial[f"name{number}"] = seat.nickname
        return initial

    @property
    def chosen_players(self) -> int:
        return max(sum(bool(seat.value()) for seat, _name in self.rows()), SEATS[0])

    def rules(self) -> Ruleset:
        """Raises `Invalid`."""
        return Terms(self.cleaned_data["game"], self.chosen_players, **self.house_rules()).rules()

    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"seat{number}"], self[f"name{number}"]) for number in range(1, SEATS[-1] + 1)]

    def players(self) -> list[Player]:
        chosen = [(self.cleaned_data[seat.name], self.cleaned_data[name.name]) for seat, name in self.rows()]
        return [Player(name=name) if who == PERSON else Player(bot=who) for who, name in chosen if who]


class PlayOnForm(forms.Form):
    colour = forms.ChoiceField(label=_("You play"), widget=Choices)
    level = forms.ChoiceField(label=_("Against"), choices=BOT_NAMES)

    def __init__(self, colours: Sequence[str], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        own = [(colour, wording.colour_name(colour)) for colour in colours]
        self.fields["colour"].choices = [*own, (ALL_SEATS, _("Every colour, on this device"))]  # type: ignore[attr-defined]

    def bot_for(self, colour: str) -> str:
        return "" if self.cleaned_data["colour"] in (colour, ALL_SEATS) else self.cleaned_data["level"]
