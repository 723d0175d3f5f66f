"""Where Otrixx's facts happen."""

from games.boards.interface import Aids
from games.rules.interface import Params
from games.rules.otrixx.board import CELL_NAMES, CELLS, GRID_CELLS

from .art import CENTRES


def _spots(params: Params) -> list[str]:
    if "grid" in params:
        return [CELL_NAMES[GRID_CELLS[params["grid"]][4]]]
    return [params[key] for key in ("origin", "cell") if key in params]


AIDS = Aids(
    centre=lambda spot: CENTRES[CELLS[spot]],
    spots=_spots,
    dice=lambda params: [f"o-die-{face}" for face in params["faces"]],
)
