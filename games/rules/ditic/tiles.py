"""Which tiles are free, and the dice that laying one creates."""

from collections.abc import Mapping
from functools import cache

from games.rules.ditic.grid import START, XY, around, connecting_tiles, corners, sides
from games.rules.ditic.material import Die
from games.rules.ditic.position import Position


def why_not_free(position: Position, place: XY) -> str | None:
    """The error code that says why the tile at `place` cannot be turned or flipped."""
    if place not in position.track:
        return "no_tile"
    if place == START:
        return "tile_is_start"
    if not position.dice.keys().isdisjoint(corners(place)):
        return "tile_has_die"
    if all(side in position.track for side in sides(place)):
        return "tile_shut_in"
    return None


def why_not_liftable(position: Position, place: XY) -> str | None:
    if code := why_not_free(position, place):
        return code
    if position.phase == "second_tile" and place == position.moved:
        return "tile_already_moved"
    return "tile_splits_track" if place in connecting_tiles(position.track) else None


def free_tiles(position: Position) -> list[XY]:
    laid = set(position.track)
    without_dice = laid.difference([START], *map(around, position.dice))
    return sorted([place for place in without_dice if not laid.issuperset(sides(place))])


def liftable_tiles(position: Position) -> list[XY]:
    fixed = connecting_tiles(position.track)
    moved = position.moved if position.phase == "second_tile" else None
    return [place for place in free_tiles(position) if place not in fixed and place != moved]


def lay_places(position: Position) -> list[XY]:
    """Where the tile in hand may be laid."""
    hand = position.hand
    if hand is None:
        return []
    if hand.source == "flipped" and hand.place:
        return [hand.place]
    places = list(position.border)
    if hand.place:
        places.remove(hand.place)
    return places


def new_crossings(track: Mapping[XY, str], place: XY) -> list[XY]:
    """The corners of `place` that are crossings once it has a tile, clockwise from top left."""
    found = []
    for point in corners(place):
        for other in around(point):
            if other not in track and other != place:
                break
        else:
            found.append(point)
    return found


def new_dice(position: Position, place: XY, face: str) -> dict[XY, Die]:
    """The dice that appear if a tile is laid or turned to show `face` at `place`."""
    return dice_at(position, new_crossings(position.track, place), place, face)


def dice_at(position: Position, crossings: list[XY], place: XY, face: str) -> dict[XY, Die]:
    """`new_dice`, for a caller that already has the tile's `new_crossings`."""
    track = position.track
    created: dict[XY, Die] = {}
    for point in crossings:
        meeting = [(face if at == place else track[at])[corner] for corner, at in enumerate(around(point))]
        die = die_for("".join(meeting), face[corners(place).index(point)])
        if die is None or die.colour in position.given.get(point, ""):
            continue
        if position.reserve(die.colour) > sum(other.colour == die.colour for other in created.values()):
            created[point] = die
    return created


@cache
def die_for(meeting: str, laid: str) -> Die | None:
    """The die that four corners give. `laid` is the corner of the tile just laid or turned."""
    kinds = len(set(meeting))
    colour = max(meeting, key=meeting.count)
    if kinds == 4:
        return None
    if kinds == 2 and meeting.count(colour) == 2:
        return Die(laid, 1)
    return Die(colour, meeting.count(colour))
