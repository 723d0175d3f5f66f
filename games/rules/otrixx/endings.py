"""How a match ends."""

from games.rules.interface import Ending
from games.rules.otrixx.position import Position


def by_tile_count(position: Position, reason: str) -> Ending:
    return Ending(reason, position.leaders())


def ending_if_decided(position: Position) -> Ending | None:
    """The ending that the tiles and the remaining seats give. Only a won grid or a leaver changes it."""
    remaining = position.remaining
    if len(remaining) == 1:
        return Ending("lone", remaining)
    open_grids = position.tiles.count("")
    for seat in remaining:
        score = position.score(seat)
        if score == position.house.goal:
            return Ending("goal", (seat,))
        if score >= 3 and position.tile_line(seat):
            return Ending("line", (seat,))
        if score >= 3 and len(position.seats) == 4:
            return Ending("three", (seat,))
        if all(score > position.score(other) + open_grids for other in remaining if other != seat):
            return Ending("majority", (seat,))
    return None if open_grids else by_tile_count(position, "all_won")
