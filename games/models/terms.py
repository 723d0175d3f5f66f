"""What players agree to when they sit down. Tables, rematches, tournaments, forms and the API carry it."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from django.db import models
from django.utils.translation import gettext as _

from config.refusals import Invalid
from games import catalog
from games.rules.house import read_faces, write_faces
from games.rules.interface import BadHouseRules, HouseRules, Ruleset
from games.wording import house_rules

from .choices import CLOCKS, Clock

SEATS = (2, 3, 4)


@dataclass(frozen=True)
class Terms:
    """`Match` and `Tournament` each have a field of the same name for every term."""

    game: str
    players: int = 2
    clock: str = Clock.THREE_DAYS
    rated: bool = True
    private: bool = False
    goal: int | None = None
    """Of a short match. None for the rulebook's."""
    faces: str = ""
    """Of a player's own dice, as `write_faces` writes them. Empty for the standard dice."""
    group_id: int | None = None
    """Of the group whose members alone may play and watch."""

    @classmethod
    def of(cls, row: object) -> "Terms":
        return cls(**{name: getattr(row, name) for name in NAMES})

    @classmethod
    def split(cls, values: Mapping[str, Any]) -> tuple["Terms", dict[str, Any]]:
        """The terms among a form's or a request's values, and the other values."""
        others = dict(values)
        return cls(**{name: others.pop(name) for name in NAMES if name in values}), others

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)

    def rules(self) -> Ruleset:
        """The newest rules, with these house rules. Raises `Invalid`."""
        rulebook = catalog.GAMES[self.game].rules()
        try:
            return rulebook.with_house_rules(self.players, self.goal, read_faces(self.faces))
        except BadHouseRules as error:
            raise Invalid(error.code, house_rules.explain(error), error.params) from error

    def checked(self) -> "Terms":
        """The terms to store, without own dice that equal the standard ones. Raises `Invalid`."""
        if self.game not in catalog.GAMES:
            message = _("The game is one of these: %(games)s.")
            raise Invalid("no_such_game", message % {"games": ", ".join(catalog.GAMES)})
        if self.players not in SEATS:
            raise Invalid("bad_players", _("A table has 2, 3 or 4 seats."))
        if self.clock not in CLOCKS:
            message = _("The clock is one of these: %(clocks)s.")
            raise Invalid("no_such_clock", message % {"clocks": ", ".join(CLOCKS)})
        terms = replace(self, faces=write_faces(self.rules().house.faces))
        return replace(terms, rated=False, private=True) if self.group_id else terms


NAMES = [field.name for field in fields(Terms)]


class WithHouseRules(models.Model):
    goal = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Of a short match.")
    faces = models.CharField(max_length=80, blank=True, help_text="Of a player's own dice.")

    class Meta:
        abstract = True

    @property
    def house(self) -> HouseRules:
        return HouseRules(self.goal, read_faces(self.faces))
