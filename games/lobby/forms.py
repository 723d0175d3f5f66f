"""The forms only read what was chosen. The services decide whether it is allowed."""

from dataclasses import replace
from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from config.forms.widgets import Segmented
from games import catalog
from games.models import LIVE_CLOCKS, SEATS, SLOW_CLOCKS, Clock, Terms
from games.setup.forms import HouseRulesForm

GAMES = [(game.slug, game.title) for game in catalog.GAMES.values()]
PLAYERS = [(count, str(count)) for count in SEATS]
MODES = [("rated", _("Rated")), ("casual", _("Casual"))]
ALL = [("", _("All"))]
CLOCKS_BY_PACE = {
    "days": SLOW_CLOCKS,
    "live": LIVE_CLOCKS,
    "none": [Clock.NONE],
}


class TermsForm(forms.Form):
    game = forms.ChoiceField(label=_("Game"), choices=GAMES, initial=GAMES[0][0], widget=Segmented)
    clock = forms.ChoiceField(label=_("Clock"), choices=Clock, initial=Clock.THREE_DAYS, required=False)
    mode = forms.ChoiceField(
        label=_("Does it count?"),
        choices=MODES,
        initial="rated",
        required=False,
        widget=Segmented,
        help_text=_("Rated matches count for the leaderboard."),
    )
    word = forms.CharField(required=False)

    def arguments(self) -> dict[str, Any]:
        """The service's keyword arguments. A field that was left out keeps its default."""
        chosen = {name: value for name, value in self.cleaned_data.items() if value}
        chosen["rated"] = chosen.pop("mode", "rated") == "rated"
        terms, others = Terms.split(chosen)
        return {"terms": terms, **others}


class QuickPlayForm(TermsForm):
    players = forms.TypedChoiceField(
        label=_("Players"), choices=PLAYERS, coerce=int, initial=2, required=False, widget=Segmented
    )


class OwnTermsForm(HouseRulesForm, TermsForm):
    """Terms that a host chooses in full."""

    colour = forms.CharField(required=False)

    def arguments(self) -> dict[str, Any]:
        found = super().arguments()
        found.pop("own_dice", None)
        return found | {"terms": replace(found["terms"], **self.house_rules())}


class TableForm(OwnTermsForm, QuickPlayForm):
    private = forms.BooleanField(
        label=_("Private table"),
        required=False,
        help_text=_("Only people with your invite link can join, and nobody else can watch."),
    )
    bots = forms.Field(required=False, widget=forms.MultipleHiddenInput)

    def clean_bots(self) -> list[str]:
        # Without JavaScript, the choices for seats that this table lacks are sent too.
        others = (self.cleaned_data.get("players") or SEATS[0]) - 1
        return [level for level in self.cleaned_data["bots"][:others] if level]


class ChallengeForm(OwnTermsForm):
    private = forms.BooleanField(
        label=_("Private match"), required=False, help_text=_("Nobody else can watch.")
    )
    opponents = forms.Field(
        widget=forms.MultipleHiddenInput, error_messages={"required": _("Name one, two or three opponents.")}
    )

    @property
    def chosen_players(self) -> int:
        return max(1 + sum(bool(name.strip()) for name in self["opponents"].value() or ()), SEATS[0])

    def clean_opponents(self) -> list[str]:
        return [name.strip() for name in self.cleaned_data["opponents"] if name.strip()]

    def arguments(self) -> dict[str, Any]:
        return {"opponents": [], **super().arguments()}


class FilterForm(forms.Form):
    game = forms.ChoiceField(label=_("Game"), choices=ALL + GAMES, required=False)
    players = forms.TypedChoiceField(label=_("Players"), choices=[*ALL, *PLAYERS], coerce=int, required=False)
    pace = forms.ChoiceField(
        label=_("Clock"),
        choices=[*ALL, ("days", _("Over days")), ("live", _("Live")), ("none", _("No clock"))],
        required=False,
    )
    mode = forms.ChoiceField(label=_("Kind"), choices=ALL + MODES, required=False)
    before = forms.IntegerField(min_value=1, max_value=2**62, required=False)

    @property
    def page_start(self) -> int | None:
        self.is_valid()
        return self.cleaned_data.get("before")

    def conditions(self) -> Q:
        """Invalid values are ignored, so that an old or mistyped link still shows a list."""
        self.is_valid()
        chosen = self.cleaned_data
        lookups = {
            "game": chosen.get("game") or None,
            "players": chosen.get("players") or None,
            "clock__in": CLOCKS_BY_PACE.get(chosen.get("pace", "")),
            "rated": {"rated": True, "casual": False}.get(chosen.get("mode", "")),
        }
        return Q(**{name: value for name, value in lookups.items() if value is not None})
