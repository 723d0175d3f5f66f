"""What an organiser chooses for a tournament."""

from dataclasses import dataclass, replace
from datetime import datetime

from django.utils.translation import gettext as _

from config.refusals import Invalid
from games import plain_text
from games.models import SLOW_CLOCKS, Clock, Terms

from .models import Tournament

MAX_NAME_LENGTH = 60
MAX_ROUNDS = 20
DEFAULT_ROUNDS = 5
_OWN_COLUMNS = ("system", "rounds", "starts_at", "at_word", "allows_vacation")


@dataclass(frozen=True)
class Plan:
    """Without a clock, it is played on real boards."""

    name: str
    terms: Terms
    system: str = Tournament.System.SWISS
    rounds: int | None = None
    """A round robin ignores it."""
    starts_at: datetime | None = None
    at_word: bool = False
    allows_vacation: bool = True
    repeat: str = ""

    @classmethod
    def of(cls, tournament: Tournament) -> "Plan":
        own = {name: getattr(tournament, name) for name in _OWN_COLUMNS}
        lasting = tournament.lasting_series
        return cls(tournament.title, Terms.of(tournament), **own, repeat=lasting.repeat if lasting else "")

    def checked(self) -> "Plan":
        """The plan to store. Raises `Invalid`."""
        terms, is_swiss = self.terms.checked(), self.system == Tournament.System.SWISS
        is_on_boards = terms.clock == Clock.NONE
        if self.system not in Tournament.System.values:
            raise Invalid("no_such_system", _("A tournament is a Swiss or a round robin."))
        if is_swiss and self.rounds is not None and not 1 <= self.rounds <= MAX_ROUNDS:
            raise Invalid("bad_rounds", _("A Swiss has from 1 to %(limit)d rounds.") % {"limit": MAX_ROUNDS})
        return replace(
            self,
            name=checked_name(self.name),
            terms=replace(terms, rated=False) if terms.goal or terms.faces or is_on_boards else terms,
            rounds=(self.rounds or DEFAULT_ROUNDS) if is_swiss else None,
            at_word=self.at_word or is_on_boards,
            allows_vacation=self.allows_vacation or terms.clock not in SLOW_CLOCKS,
        )

    def columns(self) -> dict[str, object]:
        """Those of a `Tournament`, without its name and its series."""
        return self.terms.as_dict() | {name: getattr(self, name) for name in _OWN_COLUMNS}


def checked_name(name: str) -> str:
    name = " ".join(name.split())
    if plain_text.is_blank(name) or len(name) > MAX_NAME_LENGTH or plain_text.CONTROL.search(name):
        message = _("A tournament’s name is plain text of 1 to %(limit)d characters.")
        raise Invalid("bad_name", message % {"limit": MAX_NAME_LENGTH})
    return name
