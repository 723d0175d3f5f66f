"""What can be said for or against a DiTiC action: a puzzle's reasons, and lesser ones."""

from collections.abc import Iterable, Sequence

from games.bots.ditic.reasons import reasons
from games.bots.explaining import Statement, Statements, ending_gains, ending_harms
from games.bots.reasons import played
from games.rules.ditic import DiticState
from games.rules.ditic.dice import steps
from games.rules.ditic.grid import XY, name
from games.rules.ditic.material import FACES, ROTATIONS, Die
from games.rules.ditic.notation import parse
from games.rules.ditic.tiles import dice_at, lay_places, new_crossings

_WEIGHTS = {
    "five": 100,
    "six": 100,
    "step_then_six": 100,
    "capture_then_six": 100,
    "five_then_six": 100,
    "merges": 1,
    "captures": 0.9,
    "new_die": 0.8,
    "gives_die": 0.7,
    "side_by_side": 0.6,
    "ready_to_merge": 0.5,
    "escapes": 0.4,
    "exposes": 0.3,
    "lift_for_die": 0.2,
    "draw_for_die": 0.1,
    "closer": 0,
    "keeps_apart": -0.5,
    "denies_die": -0.6,
    "offers_die": -0.7,
    "threatens": -0.8,
}
"""The value of the die concerned is added."""


def gains(view: DiticState, line: Sequence[str]) -> list[Statement]:
    event = parse(line[-1])
    if any(action.startswith("flip") for action in line):
        return []
    if event.verb == "draw":
        return _die_from_tile("draw_for_die", view, view.border, FACES)
    after = played(view, line)
    if after.hand:
        return _die_from_tile("lift_for_die", after, lay_places(after), after.hand.faces)
    found = ending_gains(view, after)
    for code, params in reasons(view, line):
        if code == "new_die":
            points = _created(view, after, Die(view.seat, params["value"]))
        elif code in ("side_by_side", "closer", "keeps_apart"):
            die = (params.get("seat", view.seat), params["value"])
            points = [point for point, each in after.dice.items() if each == die]
        else:
            points = [event.at, event.to]
        found.append(_statement(code, points, **params))
    if after.ending or len(line) > 1:
        return found
    if event.verb in ("lay", "turn"):
        found += _tile_gains(view, after)
    return found + _gains_of_dice(view, after, {event.at: event.to} if event.verb in ("step", "free") else {})


def harms(view: DiticState, action: str) -> list[Statement] | None:
    verb = parse(action).verb
    if verb in ("flip", "lift", "draw"):
        return None
    after = view.apply(action)
    if after.ending:
        return ending_harms(view, after) or None
    found = []
    for origin, point in _captures(after):
        if after.dice[point].colour == view.seat:
            found.append(_statement("exposes", [origin, point], value=after.dice[point].value))
    if verb in ("lay", "turn"):
        for die in sorted(set(after.dice.values())):
            if _is_opponents(view, die) and (made := _created(view, after, die)):
                found.append(_statement("gives_die", made, seat=die.colour, value=die.value))
    # After a step too, as a step that leaves such a place does not avoid it.
    for die, points in _possible_dice(after, after.border, FACES).items():
        if _is_opponents(view, die):
            found.append(_statement("offers_die", points, seat=die.colour, value=die.value))
    return found


def _tile_gains(view: DiticState, after: DiticState) -> list[Statement]:
    found = [
        _statement("new_die", made, value=value)
        for value in (2, 1)
        if (made := _created(view, after, Die(view.seat, value)))
    ]
    left = _possible_dice(after, after.border, FACES)
    for die, points in _possible_dice(view, view.border, FACES).items():
        as_good = (each for each in [*left, *_new(view, after).values()] if each.value >= die.value)
        if _is_opponents(view, die) and all(each.colour != die.colour for each in as_good):
            found.append(_statement("denies_die", points, seat=die.colour, value=die.value))
    return found


def _gains_of_dice(view: DiticState, after: DiticState, moved: dict[XY, XY]) -> list[Statement]:
    found = []
    ready = {_values(view, pair) for pair in _meetings(view, view.seat) if _are_partners(view, pair)}
    for pair in _meetings(after, view.seat):
        if _are_partners(after, pair) and _values(after, pair) not in ready:
            value, other = _values(after, pair)
            found.append(_statement("ready_to_merge", pair, value=value, other=other))
    was = {moved.get(point, point): view.dice[point] for _, point in _captures(view)}
    now = {point for _, point in _captures(after)}
    for point, die in was.items():
        if die.colour == view.seat and point not in now and after.dice.get(point) == die:
            found.append(_statement("escapes", [point], value=die.value))
    attacked = {moved.get(point, point) for _, point in _meetings(view, view.seat)}
    for origin, point in _meetings(after, view.seat):
        if _is_opponents(view, die := after.dice[point]) and point not in attacked:
            found.append(_statement("threatens", [origin, point], colour=die.colour, value=die.value))
    return found


def _die_from_tile(
    code: str, view: DiticState, places: Sequence[XY], faces: Sequence[str]
) -> list[Statement]:
    """The dice that the seat to act can make, whichever of `faces` it gets."""
    first, *others = (_possible_dice(view, places, [face]) for face in faces)
    return [
        _statement(code, points, value=die.value)
        for die, points in first.items()
        if die.colour == view.seat and all(die in each for each in others)
    ]


def _possible_dice(view: DiticState, places: Sequence[XY], faces: Sequence[str]) -> dict[Die, set[XY]]:
    """The dice that laying one tile could make, each with the points where."""
    found: dict[Die, set[XY]] = {}
    for place in places:
        if crossings := new_crossings(view.track, place):
            for way in (way for face in faces for way in ROTATIONS[face]):
                for point, die in dice_at(view, crossings, place, way).items():
                    found.setdefault(die, set()).add(point)
    return found


def _meetings(view: DiticState, colour: str) -> list[tuple[XY, XY]]:
    """The steps by which `colour` could merge or capture, if it were its turn."""
    turn = view._replace(seat=colour)
    events = (
        parse(text) for at, die in view.dice.items() if die.colour == colour for text in steps(turn, at)
    )
    return sorted((event.at, event.to) for event in events if event.to in view.dice)


def _captures(view: DiticState) -> list[tuple[XY, XY]]:
    pairs = (pair for colour in view.remaining for pair in _meetings(view, colour))
    return [pair for pair in pairs if not _are_partners(view, pair)]


def _are_partners(view: DiticState, pair: tuple[XY, XY]) -> bool:
    return view.dice[pair[0]].colour == view.dice[pair[1]].colour


def _values(view: DiticState, pair: tuple[XY, XY]) -> tuple[int, ...]:
    return tuple(sorted((view.dice[point].value for point in pair), reverse=True))


def _is_opponents(view: DiticState, die: Die) -> bool:
    return die.colour != view.seat and die.colour in view.remaining


def _new(view: DiticState, after: DiticState) -> dict[XY, Die]:
    return {at: die for at, die in after.dice.items() if after.given.get(at) != view.given.get(at)}


def _created(view: DiticState, after: DiticState, die: Die) -> list[XY]:
    return [point for point, each in _new(view, after).items() if each == die]


def _statement(code: str, points: Iterable[XY], **params: str | int) -> Statement:
    spots = [f"p:{name(point)}" for point in sorted(points)]
    return Statement((code, params), _WEIGHTS[code] + int(params.get("value", 0)), spots)


STATEMENTS = Statements(gains, harms)
