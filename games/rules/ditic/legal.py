"""Lists the legal events. For a view, the list is empty if it would depend on hidden information."""

from collections.abc import Sequence

from games.rules.ditic.dice import steps
from games.rules.ditic.grid import XY, bounded_cache, name
from games.rules.ditic.material import ACTION_FACES, BASE_FACE, ROTATIONS, TILES
from games.rules.ditic.position import CHANCE_PHASES, Position
from games.rules.ditic.tiles import free_tiles, lay_places, liftable_tiles

_ROLLS = tuple((f"roll {face}", 1) for face in ACTION_FACES)
_DRAWS = tuple(f"drawn {tile}" for tile in TILES)


def chances(position: Position) -> Sequence[tuple[str, int]]:
    if position.ending:
        return ()
    if position.phase == "roll":
        return _ROLLS
    if position.phase == "drawing" and position.bag:
        return [(text, count) for text, count in zip(_DRAWS, position.bag, strict=True) if count]
    if position.phase == "first":
        return [(f"first {seat}", 1) for seat in sorted(position.seats)]
    return ()


def legal(position: Position) -> list[str]:
    phase = position.phase
    if position.ending or phase in CHANCE_PHASES:
        return [event for event, _ in chances(position)]
    if phase in ("start", "main"):
        return turn_actions(position) or ["pass"]
    if position.hand is None:
        return [*offered_actions(position), "pass"]
    found: list[str] = []
    faces = position.hand.faces
    for texts in map(_lays, lay_places(position)):
        for face in faces:
            found += texts[face]
    return found


def turn_actions(position: Position) -> list[str]:
    """What a player can do before any roll, apart from `pass`."""
    found = ["draw"] if position.bag_count else []
    for origin in _own_dice(position):
        texts = steps(position, origin)
        found += texts
        if position.dice[origin].value == 1 and position.phase == "start":
            found += [text.replace("step", "free") for text in texts]
    return found


def offered_actions(position: Position) -> list[str]:
    """What the action die offers now, apart from `pass`."""
    if position.roll == "draw":
        return ["draw"] if position.bag_count else []
    if position.roll == "flip":
        return [f"flip {name(place)}" for place in free_tiles(position)]
    if position.roll == "turn":
        return [text for place in free_tiles(position) for text in _turns(place, position.track[place])]
    found = []
    if position.phase != "second_die":
        found += [f"lift {name(place)}" for place in liftable_tiles(position)]
    if position.phase != "second_tile":
        any_colour = position.roll == "double" and position.phase == "offer"
        for origin in sorted(position.dice) if any_colour else _own_dice(position):
            if origin != position.moved:
                found += steps(position, origin)
    return found


def _own_dice(position: Position) -> list[XY]:
    seat = position.seat
    return sorted([point for point, die in position.dice.items() if die.colour == seat])


@bounded_cache
def _lays(place: XY) -> dict[str, tuple[str, ...]]:
    return {face: tuple(f"lay {name(place)} {way}" for way in ways) for face, ways in ROTATIONS.items()}


@bounded_cache
def _turns(place: XY, face: str) -> tuple[str, ...]:
    return tuple(f"turn {name(place)} {way}" for way in ROTATIONS[BASE_FACE[face]] if way != face)
