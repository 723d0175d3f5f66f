"""DiTiC's diagrams."""

from functools import cache
from pathlib import Path

from games.boards.interface import Picture
from games.boards.lessons import Moment, close_up, first, moments
from games.rules.ditic import RULES, DiticState
from games.rules.ditic.dice import protectors, steps
from games.rules.ditic.grid import START, XY
from games.rules.ditic.notation import parse, read_xy
from games.rules.ditic.tiles import free_tiles

from .drawing import highlight, picture


@cache
def _match() -> list[Moment[DiticState]]:
    return moments(RULES.start(4), Path(__file__).with_name("lesson-events.txt"))


def _positions() -> list[DiticState]:
    return [moment.after for moment in _match()]


@cache
def sample() -> DiticState:
    return next(state for state in _positions() if len(state.track) == 20)


def _between(one: XY, other: XY) -> XY:
    return (one[0] + other[0]) * 50, (one[1] + other[1]) * 50


def _only(state: DiticState, *points: XY) -> Picture:
    """The track with no dice but these, and no beads."""
    return picture(state._replace(dice={at: state.dice[at] for at in points if at in state.dice}, given={}))


def _new_die(value: int) -> list[Picture]:
    """Two pictures: four corners that have just met, then the die that they create."""
    moment, params = first(_match(), "die_created", value=value)
    point = read_xy(params["point"]) or START
    bare = moment.after._replace(dice={}, given={})
    states = (bare, bare._replace(dice={point: moment.after.dice[point]}))
    # Only for a 1 does it matter which tile came last.
    marked = moment.facts[:1] if value == 1 else ()
    return [close_up(picture(state, marked), _between(point, point), 150) for state in states]


def _step(code: str, **wanted: int) -> list[Picture]:
    moment, _ = first(_match(), code, **wanted)
    event = parse(moment.event)
    centre, side = _between(event.at, event.to), 320 if code == "jumped" else 240
    jumped = [(centre[0] // 100, centre[1] // 100)] if code == "jumped" else []
    points = [event.at, event.to, *jumped]
    return [
        close_up(_only(moment.before, *points), centre, side, highlight(moment.before, moment.event)),
        close_up(_only(moment.after, *points), centre, side),
    ]


def _reach(value: int) -> list[Picture]:
    """The possible steps of a die of that value, from the position where it had the most."""
    own = (
        (state, at) for state in _positions() for at, die in state.dice.items() if die == (state.seat, value)
    )
    state, at = max(own, key=lambda pair: sum(parse(step).to not in pair[0].dice for step in steps(*pair)))
    alone = state._replace(dice={at: state.dice[at]})
    arrows = "".join(highlight(alone, step) for step in steps(alone, at))
    return [close_up(_only(state, at), _between(at, at), 320, arrows)]


def _protection() -> list[Picture]:
    """A die small enough to be captured, beside its protector."""
    state, at = next(
        (state, at)
        for state in _positions()
        for at, die in state.dice.items()
        if die.value <= 2 and protectors(state.dice, at)
    )
    guard = protectors(state.dice, at)[0]
    return [close_up(_only(state, at, guard), _between(at, guard), 240)]


@cache
def lessons() -> dict[str, list[Picture]]:
    laying = next(moment for moment in _match() if moment.before.hand and len(moment.before.track) == 2)
    middle = _between((1, 1), next(place for place in laying.before.track if place != START))
    offered = (
        state for state in _positions() if state.phase == "offer" and state.roll in ("turn", "flip", "single")
    )
    return {
        "board": [picture(sample())],
        "lay": [
            close_up(picture(laying.before), middle, 420),
            close_up(picture(laying.after, laying.facts), middle, 420),
        ],
        **{f"new_{value}": _new_die(value) for value in (1, 2, 3, 4)},
        "small_steps": _reach(2),
        "big_steps": _reach(4),
        "jump": _step("jumped"),
        "merge": _step("merged", value=2),
        "capture": _step("captured"),
        "protection": _protection(),
        "free": [picture(next(state for state in offered if state.dice and len(free_tiles(state)) > 1))],
        "end": _step("merged", result=6),
    }
