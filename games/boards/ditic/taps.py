"""How taps on DiTiC's board map to actions, previews and errors."""

from collections.abc import Sequence
from typing import Final

from games.boards.interface import error_for
from games.rules.common import fact
from games.rules.ditic import DiticState
from games.rules.ditic.dice import arriving, steps
from games.rules.ditic.grid import name
from games.rules.ditic.notation import parse, read_xy
from games.rules.ditic.tiles import new_dice, why_not_free
from games.rules.interface import Fact, Illegal, RulesError

from .drawing import new_dice_svg

VERBS: Final = {
    "free": ("p:", "p:"),
    "step": ("p:", "p:"),
    "lay": ("t:", "#t-"),
    "turn": ("t:", "#t-"),
    "flip": ("t:",),
    "lift": ("t:",),
    "draw": (),
    "pass": (),
}

ERRORS: Final = {"die_stuck": (), "die_unowned": ("colour",)}
"""Error codes for a tap that is not yet a whole action."""


def effects(view: DiticState, legal: Sequence[str]) -> dict[str, tuple[str, str]]:
    found = {}
    for action in legal:
        if action.startswith("step ") and (other := view.dice.get((event := parse(action)).to)):
            colour, value = arriving(view, event.at, event.to)
            found[action[5:]] = ("merge" if other.colour == colour else "capture", f"d-{colour}{value}")
    return found


def preview(view: DiticState, action: str) -> tuple[list[Fact], str] | None:
    event = parse(action)
    if event.verb not in ("lay", "turn"):
        return None
    facts = [
        fact(
            "die_foreseen" if die.colour in view.seats else "unowned_die_foreseen",
            colour=die.colour,
            value=die.value,
            point=name(point),
        )
        for point, die in new_dice(view, event.at, event.word).items()
    ]
    return facts or [fact("no_die_foreseen")], new_dice_svg(view, event.at, event.word)


def why_not_tappable(view: DiticState, spot: str, selected: str) -> RulesError | None:
    kind, _, where = spot.partition(":")
    at = read_xy(where)
    if at is None:
        return None
    if kind == "t":
        if view.hand:
            return error_for(view, f"lay {where} {view.hand.faces[0]}")
        if view.roll in ("turn", "flip"):
            code = why_not_free(view, at)
            return Illegal(code, place=where) if code else None
        return error_for(view, f"lift {where}")
    if selected.startswith("p:"):
        return error_for(view, f"step {selected[2:]} {where}")
    # The rules check the die before its destination, so a step onto its own point tests only the die.
    error = error_for(view, f"step {where} {where}")
    if error and error.code == "out_of_reach":
        return None if steps(view, at) else Illegal("die_stuck")
    if error and error.code == "not_your_die" and view.dice[at].colour not in view.seats:
        return Illegal("die_unowned", colour=view.dice[at].colour)
    return error
