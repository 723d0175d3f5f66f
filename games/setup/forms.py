"""The fields for a match's house rules. They only read what was chosen: the services check it."""

from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _

from config.forms.widgets import Segmented
from games import catalog, wording
from games.models import SEATS, Clock, Group
from games.rules.house import read_faces, write_faces
from games.rules.interface import Dice

from .lengths import IN_ONE_SITTING, texts_for
from .own_dice import DiceChoice, from_faces

USUAL_CLOCKS = (Clock.THREE_DAYS, Clock.FAST, Clock.NONE)


class ClockChoice(NamedTuple):
    value: str
    label: str
    is_usual: bool
    duration: str


class GoalChoice(NamedTuple):
    game: str
    """Empty for the whole game, which every game has."""
    value: str
    label: str
    is_chosen: bool
    duration: str


class HouseRulesForm(forms.Form):
    """The game and its house rules. setup/house_rules.html draws the fields of the house rules."""

    game = forms.ChoiceField(
        label=_("Game"),
        choices=[(slug, game.title) for slug, game in catalog.GAMES.items()],
        initial=next(iter(catalog.GAMES)),
        widget=Segmented,
    )
    goal = forms.IntegerField(label=_("Length"), required=False)
    own_dice = forms.BooleanField(label=_("Use the dice from my own box"), required=False)

    def __init__(
        self,
        *args: Any,
        last_dice: dict[tuple[str, int], Dice] | None = None,
        group: Group | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        self.last_dice, self.group = last_dice or {}, group
        if group:
            self._start_from_usual_terms(group)

    def _start_from_usual_terms(self, group: Group) -> None:
        usual = [group.usual_terms(slug, players) for slug in catalog.GAMES for players in SEATS]
        self.last_dice = self.last_dice | {
            (each.game, each.players): read_faces(each.faces) for each in usual if each.faces
        }
        chosen = next((each for each in usual if each.game == self.initial.get("game")), usual[0])
        initial: dict[str, Any] = {"goal": chosen.goal, "own_dice": any(each.faces for each in usual)}
        if chosen.clock in dict(getattr(self.fields.get("clock"), "choices", ())):
            initial["clock"] = chosen.clock
        self.initial = initial | dict(self.initial)
        for name in "mode", "rated", "private":  # A group's matches are casual and private.
            self.fields.pop(name, None)

    @property
    def chosen_clock(self) -> str:
        if "clock" not in self.fields:
            return IN_ONE_SITTING
        return self["clock"].value() or self.fields["clock"].initial

    @property
    def chosen_players(self) -> int:
        chosen = str(self["players"].value()) if "players" in self.fields else ""
        return next((count for count in SEATS if str(count) == chosen), SEATS[0])

    def goal_choices(self) -> list[GoalChoice]:
        """The shortest first."""
        goals = [(slug, goal) for slug, game in catalog.GAMES.items() for goal in game.rules().goals]
        return [
            GoalChoice(
                slug,
                str(goal or ""),
                wording.match_goal(slug, goal),
                str(goal or "") == str(self["goal"].value() or ""),
                texts_for(
                    slug or self["game"].value(), self.chosen_players, goal, self.chosen_clock
                ).for_goal,
            )
            for slug, goal in [*goals, ("", None)]
        ]

    def clock_choices(self) -> list[ClockChoice]:
        """The usual ones first. Each has the duration of the chosen match."""
        game, goal = self["game"].value(), self["goal"].value()
        choices = [
            ClockChoice(
                clock,
                label,
                clock in USUAL_CLOCKS,
                texts_for(game, self.chosen_players, goal, clock).for_clock,
            )
            for clock, label in self.fields["clock"].choices  # type: ignore[attr-defined]
        ]
        return sorted(choices, key=lambda choice: not choice.is_usual)

    @property
    def has_unusual_clock(self) -> bool:
        return self.chosen_clock not in USUAL_CLOCKS

    def dice_choices(self) -> list[DiceChoice]:
        """The dice as they were sent, or else the player's last ones, or else the standard ones."""
        found = []
        for game in catalog.GAMES.values():
            for players in SEATS:
                if standard := game.rules().standard_dice(players):
                    choice = DiceChoice(game, players, self.last_dice.get((game.slug, players), standard))
                    sent = forms.SelectMultiple().value_from_datadict(self.data, self.files, choice.name)
                    found.append(choice._replace(dice=from_faces(sent, standard)) if sent else choice)
        return found

    def house_rules(self) -> dict[str, Any]:
        """The `goal`, `faces` and `group_id` of a valid form's `Terms`."""
        offered = {(each.game.slug, each.players): each.dice for each in self.dice_choices()}
        wanted = (self.cleaned_data["game"], self.chosen_players)
        dice = offered.get(wanted, ()) if self.cleaned_data["own_dice"] else ()
        group_id = self.group.pk if self.group else None
        return {"goal": self.cleaned_data["goal"], "faces": write_faces(dice), "group_id": group_id}
