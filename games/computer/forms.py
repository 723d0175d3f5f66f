from django import forms
from django.utils.translation import gettext_lazy as _

from config.forms.widgets import Segmented
from games.bots import NUMBERED_LEVELS
from games.models import SEATS
from games.setup.forms import HouseRulesForm


class StartForm(HouseRulesForm):
    level = forms.ChoiceField(choices=[(level, level) for level in NUMBERED_LEVELS], required=False)
    players = forms.TypedChoiceField(
        label=_("Players, including you"),
        choices=[(count, count) for count in SEATS],
        coerce=int,
        initial=SEATS[0],
        required=False,
        widget=Segmented,
    )
