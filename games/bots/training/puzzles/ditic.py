"""DiTiC's `Mining`."""

from collections.abc import Hashable
from typing import Final

from games.bots.ditic.reasons import reasons
from games.bots.training.puzzles.ditic_goals import goals
from games.bots.training.puzzles.ditic_positions import is_legible, positions
from games.bots.training.puzzles.interface import Found, Kind, Mining
from games.rules.ditic import DiticState

_MIN_BAG: Final = 3
"""One turn can draw two tiles."""
_MIN_ACTIONS: Final = 6


def suits(view: DiticState, kind: Kind) -> bool:
    """With tiles in the bag and turns to spare, only a 6 can end the match in this turn."""
    if view.roll == "flip" or view.bag_count < _MIN_BAG or view.quiet_turns_left <= 1:
        return False
    if kind == "win" and 5 not in view.values(view.seat):
        return False
    return is_legible(view) and len(view.legal()) >= _MIN_ACTIONS


def quotas(found: Found) -> dict[Hashable, float]:
    code, params = found.reason
    if found.kind == "win":
        return {code: 0.28}
    shares: dict[Hashable, float] = {code: 0.22, (code, "value", params["value"]): 0.14}
    # The other goals seldom need two actions.
    if code in ("merges", "captures", "new_die"):
        shares[code, "actions", min(map(len, found.lines))] = 0.14
    # The smallest tracks look alike, so each of their sizes gets one puzzle.
    assert isinstance(found.view, DiticState)
    if (tiles := len(found.view.track)) < 8:
        shares["tiles", tiles] = 0.005
    return shares


MINING = Mining(
    counts={"win": 50, "goal": 150},
    positions=lambda game, kind, players, seed: positions(kind, players, seed),
    suits=suits,
    # Only a merge makes a 6, and no die moves after a tile without a roll between them.
    may_win=lambda action: action.startswith(("step", "free")),
    reasons=reasons,
    quotas=quotas,
    clutter=lambda view: len(view.track) / 20 + len(view.dice) / 5,
    goals=goals,
)
