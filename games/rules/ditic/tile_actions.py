"""Drawing, laying, turning, flipping and lifting tiles."""

from typing import Any

from games.rules.ditic.grid import XY, border_with, border_without, corners, name, sides
from games.rules.ditic.material import BASE_FACE, TILES
from games.rules.ditic.position import Hand, Position
from games.rules.ditic.tiles import dice_at, new_crossings, why_not_free, why_not_liftable
from games.rules.ditic.turns import P, end_turn
from games.rules.interface import Illegal


def drawn(position: P, tile: str) -> P:
    bag, index = position.bag, TILES.index(tile)
    if bag is None:
        raise Illegal("hidden")
    if not bag[index]:
        raise Illegal("impossible_outcome", event=f"drawn {tile}")
    return position._replace(
        bag=(*bag[:index], bag[index] - 1, *bag[index + 1 :]),
        bag_count=position.bag_count - 1,
        hand=Hand("drawn", tuple(tile.split("/"))),
        phase="lay",
    )


def lay(position: P, hand: Hand, place: XY, face: str) -> P:
    _check_lay(position, hand, place, face)
    changes = _changes_from_face(position, place, face)
    changes["border"] = border_with(position.border, position.track, place)
    if under := _underside(hand, face):
        changes["undersides"] = {**position.undersides, place: under}
    if not position.roll:
        dice = changes.get("dice", position.dice)
        if any(die.colour == position.seat for die in dice.values()):
            return position._replace(phase="roll", hand=None, eventful=True, **changes)
    elif position.roll == "double" and position.moved is None:
        return position._replace(phase="second_tile", hand=None, moved=place, **changes)
    return end_turn(position, eventful=hand.source == "drawn", **changes)


def turn(position: P, place: XY, face: str) -> P:
    if code := why_not_free(position, place):
        raise Illegal(code, place=name(place))
    if face == position.track[place]:
        raise Illegal("same_rotation", place=name(place))
    if BASE_FACE[face] != BASE_FACE[position.track[place]]:
        raise Illegal("not_a_rotation", place=name(place), face=face)
    return end_turn(position, **_changes_from_face(position, place, face))


def flip(position: P, place: XY) -> P:
    if code := why_not_free(position, place):
        raise Illegal(code, place=name(place))
    if place not in position.undersides:
        raise Illegal("hidden")
    return _take_into_hand(position, place, "flipped", position.undersides[place])


def lift(position: P, place: XY) -> P:
    if code := why_not_liftable(position, place):
        raise Illegal(code, place=name(place))
    return _take_into_hand(position, place, "lifted", BASE_FACE[position.track[place]])


def _take_into_hand(position: P, place: XY, source: str, face: str) -> P:
    track, undersides = dict(position.track), dict(position.undersides)
    hand = Hand(source, (face,), place, track.pop(place), undersides.pop(place, ""))
    return position._replace(
        track=track,
        undersides=undersides,
        crossings=position.crossings.difference(corners(place)),
        border=border_without(position.border, track, place),
        hand=hand,
        phase="lay",
    )


def _check_lay(position: Position, hand: Hand, place: XY, face: str) -> None:
    if not hand.faces:
        raise Illegal("hidden")
    if hand.source == "flipped" and hand.place:
        if place != hand.place:
            raise Illegal("must_lay_in_place", place=name(hand.place))
    elif place == hand.place:
        raise Illegal("must_lay_elsewhere", place=name(place))
    elif place in position.track:
        raise Illegal("place_taken", place=name(place))
    elif position.track.keys().isdisjoint(sides(place)):
        raise Illegal("not_touching", place=name(place))
    if BASE_FACE[face] not in hand.faces:
        raise Illegal("wrong_face", face=face)


def _underside(hand: Hand, face: str) -> str:
    if hand.source == "drawn":
        return hand.faces[1 - hand.faces.index(BASE_FACE[face])]
    return BASE_FACE[hand.shown_face] if hand.source == "flipped" else hand.under


def _changes_from_face(position: Position, place: XY, face: str) -> dict[str, Any]:
    """The changes that `face` showing at `place` makes to the track, its crossings and the dice."""
    changes: dict[str, Any] = {"track": {**position.track, place: face}}
    crossings = new_crossings(position.track, place)
    if not crossings:
        return changes
    changes["crossings"] = position.crossings.union(crossings)
    if created := dice_at(position, crossings, place, face):
        given = {point: position.given.get(point, "") + die.colour for point, die in created.items()}
        changes.update(dice={**position.dice, **created}, given={**position.given, **given})
    return changes
