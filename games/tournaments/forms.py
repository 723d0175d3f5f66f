"""The form that makes or changes a tournament. The services decide whether its choices are allowed."""

from dataclasses import replace
from datetime import timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from config.forms.widgets import Choices, Segmented
from games import catalog, wording
from games.models import SEATS, CasualReason, Clock, Terms
from games.rules.house import read_faces
from games.setup import lengths
from games.setup.forms import HouseRulesForm

from . import estimates
from .entering import MAX_ENTRANTS
from .models import Series, Tournament
from .plans import MAX_NAME_LENGTH, MAX_ROUNDS, Plan

SYSTEMS = [
    (Tournament.System.SWISS, _("Swiss: you meet players with points like yours. Up to 256 players.")),
    (Tournament.System.ROUND_ROBIN, _("Round robin: everyone meets everyone. Up to 16 players.")),
]
_DAY = 24 * 60
MINUTES_AT_ONE_SITTING = (20, 30, 45, 60, 90, 120, 180)
MINUTES = (*MINUTES_AT_ONE_SITTING, 30 * _DAY, 91 * _DAY, 182 * _DAY)
USUAL_MINUTES, USUAL_FIELD = 45, 8


def time_choices(minutes: tuple[int, ...]) -> list[tuple[int, Any]]:
    return [(each, lazy(lengths.roughly, str)(timedelta(minutes=each))) for each in minutes]


class TournamentForm(HouseRulesForm):
    casual_note = CasualReason.HOUSE_RULES.label

    name = forms.CharField(label=_("Name of the tournament"), max_length=MAX_NAME_LENGTH)
    minutes = forms.TypedChoiceField(
        label=_("How long do you have?"),
        choices=[("", _("It does not matter")), *time_choices(MINUTES)],
        coerce=int,
        required=False,
    )
    field = forms.IntegerField(label=_("About how many players?"), required=False)
    real_boards = forms.BooleanField(
        label=_("We play on real boards, and I enter the results"),
        required=False,
        help_text=_(
            "It is not rated. If it is by link only or in a group, players need no account or screen."
        ),
    )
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
        label=_("Rounds"),
        required=False,
        widget=forms.Select(choices=[(n, n) for n in range(1, MAX_ROUNDS + 1)]),
    )
    clock = forms.ChoiceField(
        label=_("Clock"),
        choices=[each for each in Clock.choices if each[0] != Clock.NONE],
        initial=Clock.FAST,
    )
    no_vacations = forms.BooleanField(
        label=_("No vacations"),
        required=False,
        help_text=_("A vacation does not stop the clocks, so one absence cannot hold up a round."),
    )
    starts_at = forms.DateTimeField(
        label=_("Start"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
    )
    repeat = forms.ChoiceField(
        label=_("Repeat"), choices=[("", _("Never")), *Series.Repeat.choices], required=False
    )
    at_word = forms.BooleanField(
        label=_("I start each round myself"),
        required=False,
        help_text=_("The first one too. Otherwise each follows the last by itself."),
    )
    rated = forms.BooleanField(
        label=_("Its matches are rated"),
        required=False,
        initial=True,
        help_text=_("Your own are not, since you can pause and finish them."),
    )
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
            del self.fields["repeat"]

    def start_from_suggestion(self) -> None:
        members = self.group.members.count() if self.group else USUAL_FIELD
        field, game = _field_size(members), self.fields["game"].initial
        fits = estimates.suggest(game, 2, SYSTEMS[0][0], field, timedelta(minutes=USUAL_MINUTES))
        self.initial = {**self.initial, "minutes": USUAL_MINUTES, "field": field, **fits._asdict()}

    def advice(self, *, suggests: bool = False) -> dict[str, Any]:
        """For tournaments/advice.html, from the choices as they stand. Empty if they make no tournament."""
        try:
            game, seats, system, rounds, goal, clock, minutes, field = (
                self.fields[name].clean(self[name].value())
                for name in ("game", "players", "system", "rounds", "goal", "clock", "minutes", "field")
            )
        except forms.ValidationError:
            return {}
        field, time = _field_size(field or USUAL_FIELD), timedelta(minutes=minutes or 0)
        suggestion = estimates.suggest(game, seats, system, field, time) if suggests and time else None
        goal, clock, rounds = suggestion or (goal, clock, min(max(rounds or 1, 1), MAX_ROUNDS))
        if goal not in catalog.GAMES[game].turns:
            return {}
        terms = Terms(game, seats, Clock.NONE if self["real_boards"].value() else clock, goal=goal)
        estimate = estimates.estimate(terms, system, rounds, field)
        return {
            "suggestion": suggestion,
            "rounds": estimates.rounds_played(system, rounds, field, seats),
            "goal": wording.match_goal(game, goal),
            "clock": Clock(terms.clock).label,
            "estimate": estimates.describe(estimate, field),
            "overruns": bool(time) and estimate.slower > time,
        }

    def plan(self) -> Plan:
        values = self.cleaned_data | self.house_rules()
        terms, _others = Terms.split(values | ({"clock": Clock.NONE} if values["real_boards"] else {}))
        return Plan(
            values["name"],
            terms,
            values["system"],
            values["rounds"],
            values["starts_at"],
            values["at_word"],
            allows_vacation=not values["no_vacations"],
            repeat=values.get("repeat", ""),
        )


class EditForm(TournamentForm):
    moves_series = forms.BooleanField(
        label=_("Move the following dates too"),
        required=False,
        help_text=_("Otherwise a new start is for this date alone. Other changes are for the whole series."),
    )

    def __init__(self, data: Any, tournament: Tournament, *, may_repeat: bool) -> None:
        self.old = plan = Plan.of(tournament)
        super().__init__(data, may_repeat=may_repeat, group=tournament.group)
        if plan.terms.faces:
            self.last_dice[plan.terms.game, plan.terms.players] = read_faces(plan.terms.faces)
        self.initial = plan.columns() | {
            "name": plan.name,
            "repeat": plan.repeat,
            "field": _field_size(max(tournament.entrants.filter(out="").count(), USUAL_FIELD)),
            "own_dice": bool(plan.terms.faces),
            "real_boards": tournament.is_on_boards,
            "clock": Clock.FAST if tournament.is_on_boards else tournament.clock,
            "no_vacations": not plan.allows_vacation,
        }
        if not plan.repeat:
            del self.fields["moves_series"]

    def plan(self) -> Plan:
        """What the form does not show stays: a start's seconds, and a schedule that the user cannot set."""
        plan, start = super().plan(), self.old.starts_at
        if "repeat" not in self.fields:
            plan = replace(plan, repeat=self.old.repeat)
        is_same = start is not None and plan.starts_at == start.replace(second=0, microsecond=0)
        return replace(plan, starts_at=start) if is_same else plan


def _field_size(wanted: int) -> int:
    return min(max(wanted, 2), max(MAX_ENTRANTS.values()))
