"""How taps on Otrixx's board map to actions and errors."""

from collections.abc import Sequence
from typing import Final

from games.boards.interface import error_for
from games.rules.interface import Illegal, RulesError
from games.rules.otrixx import OtrixxState
from games.rules.otrixx.board import CELLS, NEIGHBOURS
from games.rules.otrixx.legal import allowed

VERBS: Final = {"place": ("", "#o-"), "move": ("", ""), "flip": ("",), "pass": ()}

ERRORS: Final = {"token_stuck": (), "tap_a_token": ()}
"""Error codes for a tap that is not yet a whole action."""


def effects(view: OtrixxState, legal: Sequence[str]) -> dict[str, tuple[str, str]]:
    """Always empty, since tokens only go to empty cells."""
    return {}


def preview(view: OtrixxState, action: str) -> None:
    """Otrixx has no preview: finding lines is the player's job."""


def why_not_tappable(view: OtrixxState, spot: str, selected: str) -> RulesError | None:
    if spot not in CELLS:
        return None
    cell, powers = CELLS[spot], allowed(view)
    colours = [power for power in powers if power in view.seats]
    if view.tile_over(cell):
        return Illegal("grid_closed", cell=spot)
    if "move" in powers and selected in CELLS and view.cells[CELLS[selected]]:
        return error_for(view, f"move {selected} {spot}")
    if not view.cells[cell]:
        if not colours:
            return Illegal("tap_a_token")
        return error_for(view, f"place {spot} {colours[0]}{next(c for c in view.seats if c != colours[0])}")
    if "move" not in powers and "flip" not in powers:
        return Illegal("cell_taken", cell=spot)
    if cell == view.barred:
        return Illegal("token_barred", cell=spot)
    if "flip" not in powers and not any(view.vacant[other] for other in NEIGHBOURS[cell]):
        return Illegal("token_stuck")
    return None
