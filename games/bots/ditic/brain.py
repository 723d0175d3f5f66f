"""DiTiC behind the interface that the bots use."""

from games.bots.ditic import greedy
from games.bots.ditic.spacing import Spacing
from games.bots.ditic.tracks import Tracks
from games.bots.interface import Floats
from games.rules.ditic import DiticState


class DiticOptions(Tracks):
    def greedy_scores(self) -> Floats:
        return greedy.scores(self, Spacing(self))


class DiticBrain:
    blur = 0.6

    def options(self, view: DiticState) -> DiticOptions:
        return DiticOptions(view, view.legal())


BRAIN = DiticBrain()
