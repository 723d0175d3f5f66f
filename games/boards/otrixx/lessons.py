"""Otrixx's diagrams."""

from functools import cache
from pathlib import Path

from games.boards.interface import Picture
from games.boards.lessons import Moment, close_up, first, moments
from games.rules.otrixx import RULES, OtrixxState
from games.rules.otrixx.board import CELLS, GRID_OF

from .art import GRID_CENTRES
from .drawing import highlight, picture


@cache
def _match() -> list[Moment[OtrixxState]]:
    return moments(RULES.start(4), Path(__file__).with_name("lesson-events.txt"))


@cache
def sample() -> OtrixxState:
    """The fullest board that also has a tile."""
    states = (moment.after for moment in _match() if any(moment.after.tiles) and not moment.after.ending)
    return max(states, key=lambda state: len(state.tokens()))


def _grid_of(moment: Moment[OtrixxState], key: str = "cell") -> int:
    params = moment.facts[0].params
    return GRID_OF[CELLS[params.get(key, params["cell"])]]


def _change(moment: Moment[OtrixxState], over: str = "") -> list[Picture]:
    centre = GRID_CENTRES[_grid_of(moment)]
    return [
        close_up(picture(moment.before._replace(barred=None)), centre, 312, over),
        close_up(picture(moment.after, moment.facts), centre, 312),
    ]


@cache
def lessons() -> dict[str, list[Picture]]:
    actions = [
        moment for moment in _match()[20:] if "cell" in moment.facts[0].params and not moment.after.second
    ]
    plain = [
        moment
        for moment in actions
        if len(moment.facts) == 1 and _grid_of(moment) == _grid_of(moment, "origin")
    ]
    won, _ = first((moment for moment in actions if moment.event.startswith("place")), "grid_won")
    found = {code: _change(first(plain, code)[0]) for code in ("moved", "flipped")}
    return found | {
        "placed": _change(first(plain, "placed", up="P")[0]),
        "board": [picture(sample())],
        "grid": _change(won, highlight(won.before, won.event)),
        "end": [picture(_match()[-1].after)],
    }
