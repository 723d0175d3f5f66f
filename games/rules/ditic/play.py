"""Checking an event and playing it."""

from games.rules.ditic import tile_actions
from games.rules.ditic.dice import arriving
from games.rules.ditic.grid import name
from games.rules.ditic.legal import turn_actions
from games.rules.ditic.notation import Event, parse
from games.rules.ditic.position import CHANCE_PHASES, Position
from games.rules.ditic.turns import P, end_turn, leave
from games.rules.interface import Ending, Illegal

_CHANCE_VERBS = {"first": "first", "drawn": "drawing", "roll": "roll"}
"""Chance's verbs, each with the phase in which it is played."""

_PHASE_VERBS = {
    "start": ("free", "step", "draw"),
    "main": ("step", "draw"),
    "second_tile": ("lift",),
    "second_die": ("step",),
}
_OFFERED_VERBS = {
    "draw": ("draw",),
    "turn": ("turn",),
    "flip": ("flip",),
    "single": ("lift", "step"),
    "double": ("lift", "step"),
}


def apply(position: P, text: str) -> P:
    event = parse(text)
    verb = event.verb
    if position.ending:
        raise Illegal("match_over")
    if verb in _CHANCE_VERBS:
        return _chance(position, event, text)
    if position.phase in CHANCE_PHASES:
        raise Illegal("chance_to_act")
    if verb == "leave":
        return leave(position, event.word)
    if position.hand:
        if verb != "lay":
            raise Illegal("must_lay")
        return tile_actions.lay(position, position.hand, event.at, event.word)
    if verb == "pass":
        if not position.roll and turn_actions(position):
            raise Illegal("cannot_pass")
        return end_turn(position)
    if verb not in (_PHASE_VERBS.get(position.phase) or _OFFERED_VERBS[position.roll]):
        raise _wrong_verb_error(position, verb)
    match verb:
        case "step" | "free":
            return _move_die(position, event)
        case "turn":
            return tile_actions.turn(position, event.at, event.word)
        case "flip":
            return tile_actions.flip(position, event.at)
        case "lift":
            return tile_actions.lift(position, event.at)
    if not position.bag_count:
        raise Illegal("bag_empty")
    return position._replace(phase="drawing")


def _chance(position: P, event: Event, text: str) -> P:
    if position.phase not in CHANCE_PHASES:
        raise Illegal("player_to_act", seat=position.seat)
    no_seat = event.verb == "first" and event.word not in position.seats
    if no_seat or position.phase != _CHANCE_VERBS[event.verb]:
        raise Illegal("impossible_outcome", event=text)
    if event.verb == "first":
        return position._replace(phase="start", seat=event.word)
    if event.verb == "drawn":
        return tile_actions.drawn(position, event.word)
    return end_turn(position) if event.word == "none" else position._replace(phase="offer", roll=event.word)


def _wrong_verb_error(position: Position, verb: str) -> Illegal:
    if verb == "lay":
        return Illegal("nothing_to_lay")
    if verb == "free":
        return Illegal("free_move_over")
    if not position.roll:
        return Illegal("needs_action_die", verb=verb)
    if position.phase == "offer":
        return Illegal("not_offered", verb=verb, face=position.roll)
    return Illegal("same_kind", kind="tile" if position.phase == "second_tile" else "die")


def _move_die(position: P, event: Event) -> P:
    origin, point = event.at, event.to
    die = position.dice.get(origin)
    first_of_two = position.roll == "double" and position.phase == "offer"
    if die is None:
        raise Illegal("no_die", point=name(origin))
    if die.colour != position.seat and not first_of_two:
        raise Illegal("not_your_die", point=name(origin), colour=die.colour)
    if origin == position.moved:
        raise Illegal("die_already_moved", point=name(origin))
    if event.verb == "free" and die.value != 1:
        raise Illegal("free_needs_one", value=die.value)
    result = arriving(position, origin, point)
    eventful = position.eventful or point in position.dice
    dice = {**position.dice, point: result}
    del dice[origin]
    if result.value == position.goal:
        ending = Ending("five" if position.goal == 5 else "six", (position.seat,))
        return end_turn(position, eventful=True, dice=dice, ending=ending)
    if event.verb == "free":
        return position._replace(phase="main", dice=dice, eventful=eventful)
    if first_of_two:
        return position._replace(phase="second_die", dice=dice, eventful=eventful, moved=point)
    return end_turn(position, eventful=eventful, dice=dice)
