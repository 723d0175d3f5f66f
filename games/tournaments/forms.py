"""The form only reads what was chosen. `organising.create` decides whether it is allowed."""

from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from config.forms.widgets import Choices, Segmented
from games.models import SEATS, CasualReason, Clock, Terms
from games.setup.forms import HouseRulesForm

from .models import Tournament
from .organising import DEFAULT_ROUNDS, MAX_NAME_LENGTH, MAX_ROUNDS

SYSTEMS = [
    (Tournament.System.SWISS, _("Swiss: you meet players with points like yours. Up to 256 players.")),
    (Tournament.System.ROUND_ROBIN, _("Round robin: everyone meets everyone. Up to 16 players.")),
]


class TournamentForm(HouseRulesForm):
    casual_note = CasualReason.HOUSE_RULES.label

    name = forms.CharField(label=_("Name of the tournament"), max_length=MAX_NAME_LENGTH)
    players = forms.TypedChoiceField(
        label=_("Players at each table"),
        choices=[(n, n) for n in SEATS],
        coerce=int,
        initial=2,
        widget=Segmented,
    )
    system = forms.ChoiceField(
        label=_("Who plays whom"), choices=SYSTEMS, initial=SYSTEMS[0][0], widget=Choices
    )
    rounds = forms.IntegerField(
        label=_("Rounds"), min_value=1, max_value=MAX_ROUNDS, initial=DEFAULT_ROUNDS, required=False
    )
    clock = forms.ChoiceField(
        label=_("Clock"),
        choices=[each for each in Clock.choices if each[0] != Clock.NONE],
        initial=Clock.FAST,
    )
    starts_at = forms.DateTimeField(
        label=_("Start"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}),
    )
    repeat = forms.ChoiceField(
        label=_("Repeat"), choices=[("", _("Never")), *Tournament.Repeat.choices], required=False
    )
    rated = forms.BooleanField(label=_("Its matches are rated"), required=False, initial=True)
    private = forms.BooleanField(
        label=_("By link only"),
        required=False,
        help_text=_("Only people with your link can enter, or see its page."),
    )

    def __init__(self, *args: Any, may_repeat: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["goal"].label = _("Length of each match")
        help_text = _("In the time zone %(zone)s. Leave it empty to start the tournament yourself.")
        self.fields["starts_at"].help_text = help_text % {"zone": timezone.get_current_timezone_name()}
        if not may_repeat:
            self.fields.pop("repeat", None)

    def arguments(self) -> dict[str, Any]:
        """The keyword arguments of `organising.create`."""
        terms, others = Terms.split(self.cleaned_data | self.house_rules())
        del others["own_dice"]
        return {"terms": terms, **others}
