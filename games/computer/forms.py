from django import forms
from django.utils.translation import gettext_lazy as _

from config.forms.widgets import Segmented
from games import catalog
from games.bots import NUMBERED_LEVELS
from games.models import SEATS
from games.setup.forms import HouseRulesForm


class StartForm(HouseRulesForm):
    game = forms.ChoiceField(
        label=_("Game"),
        choices=[(slug, game.title) for slug, game in catalog.GAMES.items()],
        initial=next(iter(catalog.GAMES)),
        widget=Segmented,
    )
    level = forms.ChoiceField(choices=[(level, level) for level in NUMBERED_LEVELS], required=False)
    players = forms.TypedChoiceField(
        label=_("Players, including you"),
        choices=[(count, count) for count in SEATS],
        coerce=int,
        initial=SEATS[0],
        required=False,
        widget=Segmented,
    )
