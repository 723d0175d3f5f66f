"""The one list of games. Above it, nothing branches on a game's name."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.rules import ditic, otrixx
from games.rules.interface import Ruleset


@dataclass(frozen=True)
class Game:
    slug: str
    title: str
    rulesets: Sequence[Ruleset]
    """Every version that a stored match may use, oldest first."""

    def rules(self, version: int | None = None) -> Ruleset:
        """That version of the rules, or the newest. Raises `KeyError` on an unknown one."""
        if version is None:
            return self.rulesets[-1]
        return {ruleset.version: ruleset for ruleset in self.rulesets}[version]


GAMES = {
    game.slug: game
    for game in (Game("otrixx", "Otrixx", [otrixx.RULES]), Game("ditic", "DiTiC", [ditic.RULES]))
}
