from django import forms

from games import catalog
from games.bots import NUMBERED_LEVELS
from games.models import SEATS


class StartForm(forms.Form):
    game = forms.ChoiceField(choices=[(slug, slug) for slug in catalog.GAMES])
    level = forms.ChoiceField(choices=[(level, level) for level in NUMBERED_LEVELS], required=False)
    players = forms.IntegerField(min_value=SEATS[0], max_value=SEATS[-1], required=False)
