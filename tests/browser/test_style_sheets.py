"""A browser ignores a misspelt property without any error."""

import re

from tests.support.server import ROOT

UNKNOWN = "(names) => names.filter((name) => !CSS.supports(name, 'inherit'))"


def test_the_browser_knows_every_property(visit):
    sheets = [path.read_text() for folder in ("config", "games") for path in (ROOT / folder).rglob("*.css")]
    names = set(re.findall(r"[{;]\s*([a-z][a-z-]*):\s", "".join(sheets)))
    assert {"box-shadow", "color"} <= names
    assert visit().evaluate(UNKNOWN, sorted(names)) == []
