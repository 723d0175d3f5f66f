"""Otrixx, rules version 1. docs/rules/otrixx.md states them."""

from games.rules.otrixx.codes import ENDINGS, ERRORS, FACTS
from games.rules.otrixx.state import Otrixx, OtrixxState

RULES = Otrixx()
