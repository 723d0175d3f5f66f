"""Otrixx behind the interface that the bots use."""

from games.bots.interface import Floats
from games.bots.otrixx import greedy
from games.bots.otrixx.boards import Boards
from games.bots.otrixx.threats import threats
from games.rules.otrixx import OtrixxState


class OtrixxOptions(Boards):
    def greedy_scores(self) -> Floats:
        return greedy.scores(self, threats(self))


class OtrixxBrain:
    blur = 0.15

    def options(self, view: OtrixxState) -> OtrixxOptions:
        return OtrixxOptions(view, view.legal())


BRAIN = OtrixxBrain()
