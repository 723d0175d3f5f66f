"""Which way round a tile first appears when a player puts it on a place."""

from collections.abc import Sequence
from functools import lru_cache
from operator import getitem

from games.rules.ditic import DiticState
from games.rules.ditic.grid import XY, around, corners
from games.rules.ditic.material import COLOURS
from games.rules.ditic.notation import read_xy
from games.rules.ditic.tiles import die_for


def suggest(view: DiticState, first: str, faces: Sequence[str]) -> str:
    """It looks only at the tile's own four corners, so it is no help with where to play."""
    place = read_xy(first)
    assert place
    worths = [_corner_worths(view, place, point) for point in corners(place)]
    return max(faces, key=lambda face: sum(map(getitem, worths, face)))


def _corner_worths(view: DiticState, place: XY, point: XY) -> dict[str, float]:
    track = view.track
    others = [track[at][corner] for corner, at in enumerate(around(point)) if at != place and at in track]
    return _worths("".join(sorted(others)), view.given.get(point, ""), view.seat, view.seats)


@lru_cache(maxsize=4096)
def _worths(others: str, given: str, seat: str, seats: tuple[str, ...]) -> dict[str, float]:
    """What each colour is worth to `seat` in a corner that meets the corners `others`."""
    found = {}
    for colour in COLOURS:
        owner, size = colour, 0.1 * 3 ** others.count(colour) * bool(others)
        if len(others) == 3:
            die = die_for(others + colour, colour)
            owner, size = (die.colour, 2 ** (die.value - 1)) if die else (colour, 0)
        sign = 0 if owner in given or owner not in seats else 1 if owner == seat else -1 / (len(seats) - 1)
        found[colour] = sign * size
    return found
