"""Geometry. Point `x,y` is the top left corner of place `x,y`; y grows downwards."""

from bisect import bisect_left, insort
from collections.abc import Collection
from functools import lru_cache
from typing import Final

XY = tuple[int, int]

START: Final = (0, 0)

bounded_cache = lru_cache(maxsize=4096)
"""Caches a function of a place. It has a size limit because an event can name any place."""


def name(at: XY) -> str:
    return f"{at[0]},{at[1]}"


@bounded_cache
def sides(at: XY) -> tuple[XY, ...]:
    x, y = at
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


@bounded_cache
def diagonals(at: XY) -> tuple[XY, ...]:
    x, y = at
    return (x - 1, y - 1), (x + 1, y - 1), (x + 1, y + 1), (x - 1, y + 1)


@bounded_cache
def corners(place: XY) -> tuple[XY, ...]:
    """A place's points, clockwise from top left like the letters of a face."""
    x, y = place
    return (x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)


@bounded_cache
def around(point: XY) -> tuple[XY, ...]:
    """The places that meet at a point. The nth of them has the point as its nth corner."""
    x, y = point
    return (x, y), (x - 1, y), (x - 1, y - 1), (x, y - 1)


def border(track: Collection[XY]) -> tuple[XY, ...]:
    """The empty places that share a side with the track, sorted."""
    return tuple(sorted(set().union(*map(sides, track)).difference(track)))


def border_with(old: tuple[XY, ...], track: Collection[XY], place: XY) -> tuple[XY, ...]:
    """The border once `place` is added to `track`, without going over the whole track again."""
    places = list(old)
    del places[bisect_left(old, place)]
    for side in sides(place):
        index = bisect_left(places, side)
        if side not in track and places[index : index + 1] != [side]:
            places.insert(index, side)
    return tuple(places)


def border_without(old: tuple[XY, ...], rest: Collection[XY], place: XY) -> tuple[XY, ...]:
    """The border once `place` is taken away, leaving `rest`."""
    places = list(old)
    insort(places, place)
    for side in sides(place):
        if side not in rest and not any(other in rest for other in sides(side)):
            del places[bisect_left(places, side)]
    return tuple(places)


def connecting_tiles(track: Collection[XY]) -> frozenset[XY]:
    """The tiles whose removal would split the track, plus START."""
    return _articulation_points(frozenset(track))


@lru_cache(maxsize=64)
def _articulation_points(track: frozenset[XY]) -> frozenset[XY]:
    """Tarjan's algorithm. Cached, since listing the lifts and playing one both need it for one track."""
    depths = {START: 0}
    found = {START}

    def highest_reached(place: XY, depth: int) -> int:
        highest = depth
        for side in sides(place):
            if side in depths:
                reached = depths[side]
            elif side in track:
                depths[side] = depth + 1
                reached = highest_reached(side, depth + 1)
                if reached >= depth:
                    found.add(place)
            else:
                continue
            if reached < highest:
                highest = reached
        return highest

    highest_reached(START, 0)
    return frozenset(found)
