"""How dice move, merge, capture and protect."""

from collections.abc import Mapping
from functools import cache

from games.rules.ditic.grid import XY, bounded_cache, diagonals, name, sides
from games.rules.ditic.material import CAPTURES_UP_TO, MERGES, Die
from games.rules.ditic.position import Position
from games.rules.interface import Illegal


def protectors(dice: Mapping[XY, Die], point: XY) -> list[XY]:
    """The points of the dice that protect the one at `point`."""
    colour = dice[point].colour
    four, five = (colour, 4), (colour, 5)
    beside = [at for at in sides(point) if dice.get(at) in (four, five)]
    return beside + [at for at in diagonals(point) if dice.get(at) == five]


@bounded_cache
def reach(origin: XY, value: int) -> Mapping[XY, tuple[XY | None, str]]:
    """Each point that a die could go to, with the point it would jump over and the event's text."""
    x, y = origin
    points: dict[XY, XY | None] = dict.fromkeys(sides(origin))
    if value <= 2:
        points |= dict.fromkeys(diagonals(origin))
    elif value == 3:
        points |= {(2 * over[0] - x, 2 * over[1] - y): over for over in sides(origin)}
    return {point: (over, f"step {name(origin)} {name(point)}") for point, over in points.items()}


def steps(position: Position, origin: XY) -> list[str]:
    """The `step` events of the die at `origin`, moved by the player whose turn it is."""
    dice, crossings = position.dice, position.crossings
    colour, value = dice[origin]
    found = []
    for point, (over, text) in reach(origin, value).items():
        if point not in crossings or (over and over not in dice):
            continue
        other = dice.get(point)
        if other is None:
            found.append(text)
        elif colour != position.seat:
            continue
        elif other.colour == colour:
            if (value, other.value) in MERGES:
                found.append(text)
        elif other.value <= CAPTURES_UP_TO[value] and not protectors(dice, point):
            found.append(text)
    return found


def arriving(position: Position, origin: XY, point: XY) -> Die:
    """The die that stands on `point` once the one at `origin` has gone there. Raises `Illegal`."""
    dice = position.dice
    die = dice[origin]
    way = reach(origin, die.value).get(point)
    if way is None:
        raise Illegal("out_of_reach", value=die.value, origin=name(origin), point=name(point))
    if way[0] and way[0] not in dice:
        raise Illegal("nothing_to_jump", origin=name(origin), point=name(point))
    if point not in position.crossings:
        raise Illegal("not_a_crossing", point=name(point))
    other = dice.get(point)
    if other is None:
        return die
    if die.colour != position.seat:
        raise Illegal("opponent_needs_empty", point=name(point))
    if other.colour == die.colour:
        if (die.value, other.value) not in MERGES:
            raise Illegal("cannot_merge", value=die.value, other=other.value)
        return Die(die.colour, MERGES[die.value, other.value])
    if other.value > CAPTURES_UP_TO[die.value]:
        raise Illegal("cannot_capture", value=die.value, other=other.value)
    if guards := protectors(dice, point):
        raise Illegal(
            "protected",
            point=name(point),
            colour=other.colour,
            value=other.value,
            protector=name(guards[0]),
            protector_value=dice[guards[0]].value,
        )
    return die


@cache
def can_make(goal: int, values: tuple[int, ...]) -> bool:
    """Whether some series of merges makes a die of value `goal` from these, sorted from high to low."""
    for (one, other), result in MERGES.items():
        if one in values and values.count(other) > (one == other):
            rest = [*values, result]
            rest.remove(one)
            rest.remove(other)
            if result == goal or can_make(goal, tuple(sorted(rest, reverse=True))):
                return True
    return False
