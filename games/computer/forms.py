from django import forms

from games import catalog
from games.bots import LEVELS
from games.services.lobby.opening import SEATS

LEVEL_SESSION_KEY = "computer_level"
"""Holds the level last chosen, which the form preselects."""


class StartForm(forms.Form):
    game = forms.ChoiceField(choices=[(slug, slug) for slug in catalog.GAMES])
    level = forms.ChoiceField(choices=[(level, level) for level in LEVELS])
    players = forms.IntegerField(min_value=SEATS[0], max_value=SEATS[-1], required=False)
