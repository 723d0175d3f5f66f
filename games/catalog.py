"""The list of games. Code that imports it never branches on a game's name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.boards import ditic as ditic_board
from games.boards import otrixx as otrixx_board
from games.boards.interface import Aids, Board
from games.bots.ditic import statements as ditic_statements
from games.bots.evidence import Usual
from games.bots.explaining import Statements
from games.bots.otrixx import calibration as otrixx_calibration
from games.bots.otrixx import statements as otrixx_statements
from games.rules import ditic, otrixx
from games.rules.interface import Dice, Ruleset


class Turns(NamedTuple):
    """A match's turns with a choice, over all seats, as `tests.benchmarks.match_lengths` measures them."""

    usual: int
    many: int
    """Nine matches in ten have no more."""


@dataclass(frozen=True, eq=False)
class Game:
    """A game. Its slug also names games/wording/<slug>.py and templates/boards/<slug>*.html."""

    slug: str
    title: str
    rulesets: Sequence[Ruleset]
    """Every version of the rulebook's game that a stored match may use, oldest first."""
    board: Board[Any]
    brain: str
    """The import path of the module that exports the game's `BRAIN`. It is imported on first use."""
    tagline: str | Promise
    summary: str | Promise
    turns: Mapping[int | None, Mapping[int, Turns]] = field(default_factory=dict)
    """By goal and number of players. Without them, clocks show no estimate of a match's length."""
    aids: Aids = field(default_factory=Aids)
    statements: Statements = field(default_factory=Statements)
    """Without them, hints and reviews give no reasons."""
    level_losses: Mapping[int, Sequence[float]] = field(default_factory=dict)
    """By number of players: the points that levels 1 to 8 lose for each real decision, as
    `tests.benchmarks.grades` measures them. Without them, or with house rules, there is no grade."""
    usual_agreement: Usual | None = None
    """As `tests.benchmarks.fair_play` measures it. Without it, the game's matches are not screened."""
    is_calibrated: Callable[[int, Dice], bool] = lambda players, dice: False
    """Whether the computer's chances come true with these own dice."""

    @property
    def shortest_goal(self) -> int | None:
        return next(iter(self.rules().goals), None)

    def can_review(self, players: int, faces: Dice) -> bool:
        return not faces or self.is_calibrated(players, faces)

    def with_house_rules(self, players: int, goal: int | None = None, faces: Dice = ()) -> "Game":
        """The same game under these rules alone, for the bots to play. Raises `BadHouseRules`."""
        return replace(self, rulesets=[self.rules().with_house_rules(players, goal, faces)])

    def rules(self, version: int | None = None) -> Ruleset:
        """That version of the rules, or the newest. Raises `KeyError` on an unknown one."""
        if version is None:
            return self.rulesets[-1]
        return {ruleset.version: ruleset for ruleset in self.rulesets}[version]


# These annotations make mypy check each board against its own game's state type.
_OTRIXX_BOARD: Board[otrixx.OtrixxState] = otrixx_board
_DITIC_BOARD: Board[ditic.DiticState] = ditic_board

GAMES = {
    game.slug: game
    for game in (
        Game(
            "otrixx",
            "Otrixx",
            [otrixx.RULES],
            _OTRIXX_BOARD,
            "games.bots.otrixx.brain",
            _("Noughts and crosses on nine grids, with a die for a boss."),
            _(
                "The die tells you to place, move or flip a token, even an opponent's. Line up three "
                "to win a grid."
            ),
            {
                None: {2: Turns(76, 107), 3: Turns(103, 122), 4: Turns(50, 60)},
                1: {2: Turns(17, 29), 3: Turns(26, 43), 4: Turns(8, 18)},
                2: {2: Turns(34, 53), 3: Turns(57, 80), 4: Turns(28, 39)},
            },
            otrixx_board.AIDS,
            otrixx_statements.STATEMENTS,
            {
                2: (2.49, 2.06, 1.64, 1.24, 0.85, 0.47, 0.11, 0.02),
                3: (1.48, 1.28, 1.09, 0.89, 0.69, 0.49, 0.28, 0.0),
                4: (2.09, 1.6, 1.18, 0.82, 0.52, 0.3, 0.13, 0.0),
            },
            Usual(close=0.35, costly=0.65),
            otrixx_calibration.is_calibrated,
        ),
        Game(
            "ditic",
            "DiTiC",
            [ditic.RULES],
            _DITIC_BOARD,
            "games.bots.ditic.brain",
            _("Build the track, grow your dice, race to a 6."),
            _("Lay tiles so that dice appear where corners meet. Then walk them, merge them and capture."),
            {
                None: {2: Turns(71, 110), 3: Turns(93, 131), 4: Turns(118, 162)},
                5: {2: Turns(27, 44), 3: Turns(34, 48), 4: Turns(37, 56)},
            },
            ditic_board.AIDS,
            ditic_statements.STATEMENTS,
            {
                2: (2.3, 1.95, 1.61, 1.28, 0.97, 0.68, 0.39, 0.0),
                3: (2.08, 1.89, 1.65, 1.35, 1.01, 0.62, 0.18, 0.0),
                4: (1.7, 1.63, 1.48, 1.25, 0.96, 0.58, 0.14, 0.0),
            },
            Usual(close=0.35, costly=0.4),
        ),
    )
}

RULESETS = [ruleset for game in GAMES.values() for ruleset in game.rulesets]
