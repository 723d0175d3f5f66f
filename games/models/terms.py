"""What players agree to when they sit down. Tables, rematches, tournaments, forms and the API carry it."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any

from django.utils.translation import gettext as _

from config.refusals import Invalid
from games import catalog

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

    def check(self) -> None:
        if self.game not in catalog.GAMES:
            message = _("The game is one of these: %(games)s.")
            raise Invalid("no_such_game", message % {"games": ", ".join(catalog.GAMES)})
        if self.players not in SEATS:
            raise Invalid("bad_players", _("A table has 2, 3 or 4 seats."))
        if self.clock not in CLOCKS:
            message = _("The clock is one of these: %(clocks)s.")
            raise Invalid("no_such_clock", message % {"clocks": ", ".join(CLOCKS)})


NAMES = [field.name for field in fields(Terms)]
