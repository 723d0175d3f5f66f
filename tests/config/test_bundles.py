import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from config.bundles import BUNDLES, Guarded, source_of
from tests.support.server import ROOT

PARTS = [part for parts in BUNDLES.values() for part in parts]


def test_a_bundle_follows_its_sources_in_their_order(settings, tmp_path):
    settings.STATICFILES_DIRS = [tmp_path]
    (tmp_path / "site").mkdir()
    (tmp_path / "site/tokens.css").write_text("/* First é */", "utf-8")
    for last in ("/* Last */", "/* Edit */"):
        (tmp_path / "site/forms.css").write_text(last)
        assert re.search(f"(?s)First é.*site-header.*{re.escape(last)}$", source_of("site/bundle.css"))


def test_a_missing_source_is_named(monkeypatch):
    monkeypatch.setitem(BUNDLES, "site/bundle.js", ["site/misspelt.js"])
    with pytest.raises(FileNotFoundError, match=r"site/misspelt\.js"):
        finders.find("site/bundle.js")


def test_a_guarded_script_declares_no_name_for_others():
    guarded = {part.name: source_of(part.name) for part in PARTS if isinstance(part, Guarded)}
    declaration = re.compile(r"(?m)^(const|let|class|async function) ")
    assert [name for name, source in guarded.items() if declaration.search(source)] == []


def test_every_script_and_style_sheet_is_in_a_bundle_or_a_page():
    pages = "".join(map(Path.read_text, (ROOT / "templates").rglob("*.html")))
    used = {*re.findall(r"{% static '(.*?)'", pages), *(getattr(part, "name", part) for part in PARTS)}
    files = [path for app in ("accounts", "config", "games") for path in (ROOT / app).rglob("static/*/*")]
    names = {f"{path.parent.name}/{path.name}" for path in files if path.suffix in (".css", ".js")}
    assert "fragments/spots.js" in names
    assert names - used == set()
