"""DiTiC's `Brain`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Final

import numpy as np

from games.bots.ditic import greedy
from games.bots.ditic.features import features
from games.bots.ditic.reasons import steps_apart
from games.bots.ditic.spacing import Spacing
from games.bots.ditic.tracks import STAGES, Tracks
from games.bots.interface import Effort, Features, Floats, Judge, Outcome
from games.rules.ditic import DiticState
from games.rules.ditic.material import ACTION_FACES, BASE_FACE, DICE_PER_COLOUR, FACES, FULL_BAG, TILES
from games.rules.ditic.notation import parse
from games.rules.ditic.position import Hand

_TILE_ODDS: Final = {tile: count / sum(FULL_BAG) for tile, count in zip(TILES, FULL_BAG, strict=True)}
"""A view does not say which tiles have gone, so the bots assume a full bag."""


class DiticOptions(Tracks):
    def greedy_scores(self) -> Floats:
        return greedy.scores(self, Spacing(self))

    def features(self) -> Features:
        return features(self)

    def may_win_next(self) -> np.ndarray:
        may_step = np.isin(self.stage, [STAGES.index("main"), STAGES.index("second_die")])
        return may_step & self._has_winning_pair([self.view.seat])

    def threatened(self) -> np.ndarray:
        return self._has_winning_pair([seat for seat in self.seats if seat != self.view.seat])

    def _has_winning_pair(self, seats: Sequence[str]) -> np.ndarray:
        """By action: whether one of these seats then has two dice that one step would merge into the goal."""
        spacing = Spacing(self)
        is_theirs = np.isin(spacing.owner, [self.seats.index(seat) for seat in seats])
        is_ready = (spacing.value == self.view.goal - 1) & (spacing.partner == 1)
        return is_ready[is_theirs].any(axis=0)[self.change]


class DiticBrain:
    easy_noise = 0.6
    max_items = DICE_PER_COLOUR
    noticed_shares = (0.08, 0.12, 0.18, 0.265, 0.385, 0.55, 0.8)

    def weights(self, players: int, goal: int | None = None) -> Path:
        return Path(__file__).with_name("weights-short.npz" if goal else "weights.npz")

    def options(self, view: DiticState, actions: Sequence[str] = ()) -> DiticOptions:
        return DiticOptions(view, actions or view.legal())

    def threatened(self, view: DiticState) -> bool:
        opponents = (seat for seat in view.remaining if seat != view.seat)
        return any(steps_apart(view, seat, view.goal - 1) == 1 for seat in opponents)

    def effort(self, view: DiticState) -> Effort:
        return Effort(6)

    def is_obvious(self, view: DiticState, action: str) -> bool:
        event = parse(action)
        reached = view.dice.get(event.to) if event.verb in ("step", "free") else None
        return reached is not None and reached.colour == view.seat

    def after(self, view: DiticState, action: str) -> list[tuple[float, DiticState]]:
        event = parse(action)
        if event.verb != "flip":
            return [(1.0, view.apply(action))]
        shown = BASE_FACE[view.track[event.at]]
        odds = {face: _TILE_ODDS["/".join(sorted((shown, face)))] for face in FACES if face != shown}
        return [
            (weight / sum(odds.values()), view._replace(undersides={event.at: face}).apply(action))
            for face, weight in odds.items()
        ]

    def outcomes(self, view: DiticState, judge: Judge) -> dict[str, Outcome]:
        return _draws(view, judge) if view.phase == "drawing" else _rolls(view, judge)


def _draws(view: DiticState, judge: Judge) -> dict[str, Outcome]:
    """The outcome of each draw. The six faces are judged once, and a tile scores as its better face."""
    seat = view.remaining.index(view.seat)
    holding = view._replace(phase="lay", hand=Hand("drawn", FACES), bag_count=view.bag_count - 1)
    options = DiticOptions(holding, holding.legal())
    chances = judge(options)
    rows = chances[:, seat].argsort(kind="stable").tolist()
    best = {BASE_FACE[parse(options.actions[row]).word]: chances[row] for row in rows}
    return {
        f"drawn {tile}": Outcome(
            odds, max((best[face] for face in tile.split("/")), key=lambda each: each[seat])
        )
        for tile, odds in _TILE_ODDS.items()
    }


def _rolls(view: DiticState, judge: Judge) -> dict[str, Outcome]:
    seat, outcomes = view.remaining.index(view.seat), {}
    for face in ACTION_FACES:
        offered = view._replace(phase="offer", roll=face)
        # The blank face ends the turn just as declining an offer does.
        chances = judge(DiticOptions(offered, ["pass"] if face == "none" else offered.legal()))
        outcomes[f"roll {face}"] = Outcome(1 / len(ACTION_FACES), chances[chances[:, seat].argmax()])
    return outcomes


BRAIN = DiticBrain()
