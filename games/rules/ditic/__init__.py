"""DiTiC. docs/rules/ditic.md states its rules."""

from games.rules.ditic.codes import ENDINGS, ERRORS, FACTS
from games.rules.ditic.state import Ditic, DiticState

RULES = Ditic()
