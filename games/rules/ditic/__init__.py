"""DiTiC, rules version 1. docs/rules/ditic.md states them."""

from games.rules.ditic.codes import ENDINGS, ERRORS, FACTS
from games.rules.ditic.state import Ditic, DiticState

RULES = Ditic()
