"""Why the computer prefers an action: one sentence, and the spots to mark."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from django.utils.translation import gettext as _

from games import catalog, wording
from games.bots.explaining import best_statement
from games.rules.interface import State

MAX_SMALL_GAIN: Final = 0.05
"""As a share of a win."""


class Why(NamedTuple):
    sentence: str
    spots: Sequence[str] = ()


def why(game: catalog.Game, view: State, action: str, instead_of: str = "", gain: float | None = None) -> Why:
    """`gain` is what `action` gains over `instead_of`, where that is known."""
    if statement := best_statement(game.statements, view, action, instead_of):
        return Why(wording.reason(game.slug, *statement.reason), statement.spots)
    if gain is None:
        return Why(_("The computer cannot put its reason into words."))
    if gain < MAX_SMALL_GAIN:
        return Why(_("There is no clear reason: it is a small gain."))
    return Why(_("There is no simple reason, but the computer finds that it leaves you better placed."))
