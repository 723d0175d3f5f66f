"""Otrixx's `Brain`."""

from collections.abc import Sequence
from operator import itemgetter
from pathlib import Path
from typing import Final

import numpy as np

from games.bots.interface import Effort, Features, Floats, Judge, Outcome
from games.bots.otrixx import greedy
from games.bots.otrixx.boards import POWERS, Boards, power_of
from games.bots.otrixx.features import features, positions
from games.bots.otrixx.threats import may_win_next, threatened, threats
from games.rules.otrixx import OtrixxState
from games.rules.otrixx.legal import allowed

_SHORTLIST: Final = 2
"""With two dice: how many actions of each power are tried with every roll."""


class OtrixxOptions(Boards):
    def greedy_scores(self) -> Floats:
        return greedy.scores(self, threats(self))

    def features(self) -> Features:
        return features(positions(self))

    def may_win_next(self) -> np.ndarray:
        return may_win_next(self)

    def threatened(self) -> np.ndarray:
        return threatened(self)


class OtrixxBrain:
    easy_noise = 0.15
    max_items = 9
    noticed_shares = (0.04, 0.085, 0.15, 0.25, 0.4, 0.6, 0.87)

    def weights(self, players: int, goal: int | None = None) -> Path:
        return Path(__file__).with_name(f"weights-{players}{'-short' if goal else ''}.npz")

    def options(self, view: OtrixxState, actions: Sequence[str] = ()) -> OtrixxOptions:
        return OtrixxOptions(view, actions or view.legal())

    def threatened(self, view: OtrixxState) -> bool:
        return bool(OtrixxOptions(view, ["pass"], [view]).threatened()[0])

    def effort(self, view: OtrixxState) -> Effort:
        # With more players there are more actions and rolls, and the second roll is an opponent's.
        return Effort(10, 3) if len(view.seats) == 2 else Effort(6)

    def is_obvious(self, view: OtrixxState, action: str) -> bool:
        return view.apply(action).tiles.count(view.seat) > view.tiles.count(view.seat)

    def after(self, view: OtrixxState, action: str) -> list[tuple[float, OtrixxState]]:
        return [(1.0, view.apply(action))]

    def outcomes(self, view: OtrixxState, judge: Judge) -> dict[str, Outcome]:
        """The outcome of each roll. Jokers allow every action, so one ranking of theirs serves all rolls."""
        seat, weights = view.remaining.index(view.seat), dict(view.chances())
        # Set, and not rolled, since a player's own dice may have no joker.
        count = len(view.dice_in_play)
        jokers = view._replace(roll=("joker",) * count, dice=tuple(range(count)))
        options = self.options(jokers)
        chances = judge(options)
        ranked: dict[str, list[int]] = {power: [] for power in POWERS}
        for row in (-chances[:, seat]).argsort(kind="stable").tolist():
            if options.actions[row] != "pass":
                ranked[power_of(options.actions[row])].append(row)

        found: dict[str, list[Floats]] = {roll: [] for roll in weights}
        tries = []
        for roll in weights:
            rolled = view.apply(roll)
            rows = [row for power in allowed(rolled) for row in ranked[power][:_SHORTLIST]]
            if rows and len(rolled.roll) == 1:
                found[roll] += [chances[row] for row in rows]
            else:
                # The jokers' ranking covers neither a pass, nor an action that leaves this roll's other die.
                actions = [options.actions[row] for row in rows] or ["pass"]
                tries += [(roll, action, rolled.apply(action)) for action in actions]
        if tries:
            rolls, tried, results = zip(*tries, strict=True)
            for roll, each in zip(rolls, judge(OtrixxOptions(view, tried, results)), strict=True):
                found[roll].append(each)
        total = sum(weights.values())
        return {
            roll: Outcome(weights[roll] / total, max(found[roll], key=itemgetter(seat))) for roll in weights
        }


BRAIN = OtrixxBrain()
