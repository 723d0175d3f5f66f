"""Where Otrixx's facts happen, and which token a player is offered first."""

from collections.abc import Sequence

from games.boards.interface import Aids
from games.rules.interface import Params
from games.rules.otrixx import OtrixxState
from games.rules.otrixx.board import CELL_NAMES, CELLS, GRID_CELLS

from .art import CENTRES


def _spots(params: Params) -> list[str]:
    if "grid" in params:
        return [CELL_NAMES[GRID_CELLS[params["grid"]][4]]]
    return [params[key] for key in ("origin", "cell") if key in params]


def _arrange(view: OtrixxState, actions: Sequence[str]) -> list[str]:
    """Placing comes first, with the player's own colour on top, or else beneath."""

    def rank(action: str) -> tuple[int, ...]:
        if not action.startswith("place "):
            return (2,)
        top, beneath = action[-2], action[-1]
        return top != view.seat, view.seats.index(top), beneath != view.seat

    return sorted(actions, key=rank)


AIDS = Aids(
    centre=lambda spot: CENTRES[CELLS[spot]],
    spots=_spots,
    dice=lambda params: [f"o-die-{face}" for face in params["faces"]],
    arrange=_arrange,
)
