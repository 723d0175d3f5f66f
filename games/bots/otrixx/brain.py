"""Otrixx behind the interface that the bots use."""

from pathlib import Path
from typing import Final

from games.bots.interface import Features, Floats, Judge, Outcome
from games.bots.otrixx import greedy
from games.bots.otrixx.boards import POWERS, Boards, power_of
from games.bots.otrixx.features import features
from games.bots.otrixx.threats import threats
from games.rules.otrixx import OtrixxState
from games.rules.otrixx.legal import allowed

_SHORTLIST: Final = 2
"""With two dice: how many actions of each power are tried with every roll."""


class OtrixxOptions(Boards):
    def greedy_scores(self) -> Floats:
        return greedy.scores(self, threats(self))

    def features(self) -> Features:
        return features(self)


class OtrixxBrain:
    blur = 0.15
    weights = Path(__file__).with_name("weights.npz")
    most_items = 9

    def options(self, view: OtrixxState) -> OtrixxOptions:
        return OtrixxOptions(view, view.legal())

    def after(self, view: OtrixxState, action: str) -> list[tuple[float, OtrixxState]]:
        return [(1.0, view.apply(action))]

    def outcomes(self, view: OtrixxState, judge: Judge) -> dict[str, Outcome]:
        """Jokers allow everything, so one look at them finds the actions that are best for any roll."""
        seat, weights = view.remaining.index(view.seat), dict(view.chances())
        jokers = view.apply(next(roll for roll in weights if set(roll.split()) == {"roll", "joker"}))
        options = self.options(jokers)
        shortlists: dict[str, list[str]] = {power: [] for power in POWERS}
        for row in (-judge(options)[:, seat]).argsort(kind="stable").tolist():
            if options.actions[row] != "pass":
                shortlists[power_of(options.actions[row])].append(options.actions[row])

        tries = []
        for roll in weights:
            rolled = view.apply(roll)
            width = _SHORTLIST if len(rolled.roll) > 1 else 1
            actions = [action for power in allowed(rolled) for action in shortlists[power][:width]]
            tries += [(roll, action, rolled.apply(action)) for action in actions or ["pass"]]
        rolls, tried, results = zip(*tries, strict=True)
        chances = judge(OtrixxOptions(view, tried, results))
        best = {rolls[row]: chances[row] for row in chances[:, seat].argsort(kind="stable").tolist()}
        return {roll: Outcome(weight / sum(weights.values()), best[roll]) for roll, weight in weights.items()}


BRAIN = OtrixxBrain()
