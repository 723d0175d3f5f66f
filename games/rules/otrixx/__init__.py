"""Otrixx. docs/rules/otrixx.md states its rules."""

from games.rules.otrixx.codes import ENDINGS, ERRORS, FACTS
from games.rules.otrixx.state import Otrixx, OtrixxState

RULES = Otrixx()
