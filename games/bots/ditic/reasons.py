"""What a DiTiC action achieves, judged from a view."""

from collections.abc import Sequence
from math import inf

from games.bots.reasons import Reason, played
from games.rules.ditic import DiticState
from games.rules.ditic.dice import protectors
from games.rules.ditic.grid import XY, sides
from games.rules.ditic.material import CAPTURES_UP_TO

_HIGH_VALUES = (5, 4, 3)
"""What happens to a lower die is seldom the point of an action."""


def reasons(view: DiticState, line: Sequence[str]) -> list[Reason]:
    if any(action.startswith("flip") for action in line):
        return []
    seat, after = view.seat, played(view, line)
    if after.ending:
        if after.ending.reason == "five":
            return [("five", {})]
        return [(_how_six(view, line), {})] if after.ending.reason == "six" else []
    found: list[Reason] = []
    for code, params in played(view, line[:-1]).facts(line[-1], after):
        if code == "merged":
            found.append(("merges", {"value": params["result"]}))
        elif code == "captured" and params["other_colour"] in view.remaining:
            found.append(("captures", {"colour": params["other_colour"], "value": params["other"]}))
        elif code == "die_created" and params["colour"] == seat and params["value"] in _HIGH_VALUES:
            found.append(("new_die", {"value": params["value"]}))
    for value in _HIGH_VALUES:
        for colour in sorted(view.remaining, key=lambda colour: colour != seat):
            found += _change_of_distance(view, after, colour, value)
    return sorted(found, key=lambda reason: -reason[1]["value"])


def _how_six(view: DiticState, line: Sequence[str]) -> str:
    if steps_apart(view, view.seat, 5) == 1:
        return "six"
    before = played(view, line[:-1])
    if before.values(view.seat).count(5) > view.values(view.seat).count(5):
        return "five_then_six"
    return "capture_then_six" if len(before.dice) < len(view.dice) else "step_then_six"


def _change_of_distance(view: DiticState, after: DiticState, colour: str, value: int) -> list[Reason]:
    if after.values(colour).count(value) < max(2, view.values(colour).count(value)):
        return []
    was, now = steps_apart(view, colour, value), steps_apart(after, colour, value)
    if colour != view.seat:
        return [("keeps_apart", {"seat": colour, "value": value})] if now > was else []
    if now == 1 < was:
        return [("side_by_side", {"value": value})]
    had_pair = view.values(colour).count(value) > 1
    return [("closer", {"value": value})] if had_pair and now < was else []


def steps_apart(view: DiticState, colour: str, value: int) -> float:
    """The shortest walk between two such dice, round those that they cannot capture. Jumps do not count."""
    points = {point for point, die in view.dice.items() if die == (colour, value)}
    if len(points) < 2:
        return inf
    solid = {
        at
        for at, die in view.dice.items()
        if die.colour == colour or die.value > CAPTURES_UP_TO[value] or protectors(view.dice, at)
    }
    return min(_walk(point, points - {point}, view.crossings - solid) for point in points)


def _walk(start: XY, goals: set[XY], passable: frozenset[XY]) -> float:
    reached, edge, steps = {start}, {start}, 0
    while edge:
        steps += 1
        beside = {side for point in edge for side in sides(point)}
        if beside & goals:
            return steps
        edge = beside & passable - reached
        reached |= edge
    return inf
