"""The import contracts of pyproject.toml fail when they should. `make lint` checks that they hold."""

import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.server import ROOT

WRONG_IMPORTS = {
    "games/lobby/listings.py": "games.reviews.requests",  # a sibling
    "games/services/clocks.py": "games.chat.access",  # a layer above
    "games/computer/templatetags/computer.py": "games.computer.views",
    "games/moderation/admin/base.py": "games.moderation.templatetags.moderation",
    "config/rate_limits.py": "accounts.names",
    "accounts/names.py": "games.catalog",
}


def test_wrong_imports_and_modules_without_a_place_are_reported(tmp_path):
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for package in ("accounts", "config", "games"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("*.pyc", "*.npz"))
    for path, module in WRONG_IMPORTS.items():
        with (tmp_path / path).open("a") as file:
            file.write(f"import {module}\n")
    for package in ("config", "games"):
        (tmp_path / package / "misplaced.py").touch()

    lint = Path(sys.executable).with_name("lint-imports")
    result = subprocess.run([lint, "--no-cache"], cwd=tmp_path, capture_output=True, text=True)

    report = " ".join(result.stdout.split())
    expected = [f"{path[:-3].replace('/', '.')} -> {module}" for path, module in WRONG_IMPORTS.items()]
    assert result.returncode == 1
    assert [line for line in [*expected, "config.misplaced", "games.misplaced"] if line not in report] == []
