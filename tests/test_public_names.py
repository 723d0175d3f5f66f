"""Every Python name that a release's docs have named still works."""

import pkgutil
import re

import pytest

from tests.support.server import ROOT

SECTION = (ROOT / "docs/CONTRIBUTING.md").read_text().partition("## Public names")[2].partition("\n## ")[0]
ROWS = [re.findall(r"`([\w.]+)`", row) for row in SECTION.splitlines() if row.startswith("| `")]


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[0])
def test_a_public_module_has_its_names(row):
    module = pkgutil.resolve_name(row[0])
    assert [name for name in row[1:] if not hasattr(module, name)] == []


def test_the_list_was_found():
    assert ["games.services.computer.turns"] in [row[:1] for row in ROWS]
