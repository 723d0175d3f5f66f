"""Where DiTiC's facts happen, and which of them show a hidden face."""

from games.boards.interface import Aids
from games.rules.ditic.notation import read_xy
from games.rules.interface import Params

from .drawing import at_place, at_point
from .suggestions import suggest


def _centre(spot: str) -> tuple[int, int] | None:
    at = read_xy(spot[2:])
    return at and (at_place if spot.startswith("t:") else at_point)(at)


def _spots(params: Params) -> list[str]:
    kind = "t" if "place" in params else "p"
    return [f"{kind}:{params[key]}" for key in ("origin", "place", "point") if key in params]


def _reveals(code: str, by_person: bool) -> bool:
    """Everyone sees a flipped tile. Only the player who draws a tile sees both its faces."""
    return code == "turned_over" or (code == "drew" and by_person)


AIDS = Aids(
    _centre, _spots, lambda params: [f"a-{params['face']}"], suggest, reveals=_reveals, shows_names=False
)
