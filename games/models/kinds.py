"""The kinds of match, and what each allows. Services and boards ask a match's `traits`."""

from enum import Enum, auto
from typing import NamedTuple

from django.db import models


class Kind(models.TextChoices):
    PEOPLE = "people"
    """Two or more accounts, and perhaps the computer. Every table is of this kind until it starts."""
    COMPUTER = "computer"
    PRACTICE = "practice"
    """One person against the computer, from another match's position or with a typed name."""
    ONE_DEVICE = "one_device"
    TOURNAMENT = "tournament"


class Leaving(Enum):
    CANCELS_IF_EARLY = auto()
    """Until every seat has chosen an action."""
    ALWAYS_LOSES = auto()
    """If it is early, the match is not rated."""
    ALWAYS_CANCELS = auto()


class Traits(NamedTuple):
    leaving: Leaving = Leaving.CANCELS_IF_EARLY
    may_agree_to_cancel: bool = True
    may_take_back: bool = False
    has_hints: bool = False
    is_practice: bool = False
    """It counts for no statistics, and any events that it inherits were played by others."""
    is_paired: bool = False
    """The site chose its players. So they are told and waited for, and blocks do not keep them apart."""
    link_template: str = ""
    """Shown on the board once the viewer's part in the match is over."""


TRAITS: dict[str, Traits] = {
    Kind.PEOPLE: Traits(),
    Kind.COMPUTER: Traits(may_take_back=True, has_hints=True),
    Kind.PRACTICE: Traits(may_take_back=True, has_hints=True, is_practice=True),
    Kind.ONE_DEVICE: Traits(Leaving.ALWAYS_CANCELS, may_take_back=True, is_practice=True),
    Kind.TOURNAMENT: Traits(
        Leaving.ALWAYS_LOSES,
        may_agree_to_cancel=False,
        is_paired=True,
        link_template="tournaments/back_link.html",
    ),
}
PRACTICE_KINDS = [kind for kind, traits in TRAITS.items() if traits.is_practice]
