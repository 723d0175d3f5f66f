"""What an event did, for the move log and for marking the board. Everyone may read all of it."""

from games.rules.common import ending_facts, fact
from games.rules.ditic.grid import corners, name
from games.rules.ditic.legal import offered_actions
from games.rules.ditic.notation import Event, parse
from games.rules.ditic.position import Position
from games.rules.interface import Fact


def facts(before: Position, text: str, after: Position) -> list[Fact]:
    event = parse(text)
    seat = before.seat
    found = []
    match event.verb:
        case "first":
            found = [fact("first", seat=event.word)]
        case "leave":
            found = [fact("left", seat=event.word)]
            if before.hand and not after.hand:
                place = before.hand.place
                found.append(fact("tile_put_back", place=name(place)) if place else fact("tile_back_in_bag"))
        case "draw":
            found = [fact("drew", seat=seat)]
        case "roll":
            found = [fact("rolled", seat=seat, face=event.word)]
        case "lift":
            found = [fact("lifted", seat=seat, place=name(event.at))]
        case "flip":
            found = [fact("turned_over", seat=seat, place=name(event.at))]
        case "lay" | "turn":
            found = [_tile_fact(before, event)] + [
                fact("die_created", colour=die.colour, value=die.value, point=name(point))
                for point in corners(event.at)
                if (die := after.dice.get(point))
            ]
        case "step" | "free":
            found = [_die_move_fact(before, event, after)]
        case "pass":
            found = [_why_passed(before)]
    return found + ending_facts(after.ending)


def _tile_fact(before: Position, event: Event) -> Fact:
    params = {"seat": before.seat, "place": name(event.at), "face": event.word}
    hand = before.hand
    if hand is None:
        return fact("tile_turned", **params)
    if hand.place is None:
        return fact("laid", **params)
    if hand.source == "flipped":
        return fact("tile_flipped", **params)
    return fact("tile_moved", origin=name(hand.place), **params)


def _die_move_fact(before: Position, event: Event, after: Position) -> Fact:
    die, other = before.dice[event.at], before.dice.get(event.to)
    params = {"seat": before.seat, "value": die.value, "origin": name(event.at), "point": name(event.to)}
    free = event.verb == "free"
    if other and other.colour == die.colour:
        return fact("merged", other=other.value, result=after.dice[event.to].value, free=free, **params)
    if other:
        return fact("captured", other_colour=other.colour, other=other.value, **params)
    if 2 in (abs(event.to[0] - event.at[0]), abs(event.to[1] - event.at[1])):
        return fact("jumped", colour=die.colour, **params)
    return fact("stepped", colour=die.colour, free=free, **params)


def _why_passed(before: Position) -> Fact:
    if not before.roll:
        return fact("passed_stuck", seat=before.seat)
    if offered_actions(before):
        return fact("declined", seat=before.seat, face=before.roll)
    if before.roll == "draw":
        return fact("passed_bag_empty", seat=before.seat)
    if before.roll in ("turn", "flip"):
        return fact("passed_no_free_tile", seat=before.seat)
    return fact("passed_nothing_to_move", seat=before.seat)
