"""`manage.py translations` on a small project, checked by what Django then shows."""

import re
import sys
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.template import Context, Template
from django.test import override_settings
from django.utils import translation

from config.management import catalogues
from tests.translations.po_files import entries, path_of, read

pytestmark = pytest.mark.standalone

PYTHON = """
# Translators: a verb.
_("Roll" " again")
pgettext_lazy("a die", "Face")
ngettext("%(n)d pip", "%(n)d pips", n)
gettext(variable)
"""
TEMPLATES = [
    '{% translate "Plain" %}',
    "{% translate 'Say \"six\"' %}",
    '{% translate "100% fair" %}',
    '{% translate "Plain" context "a tile" %}',
    "{% blocktranslate %}{{ n }}% of {{ n }}{% endblocktranslate %}",
    "{% blocktranslate trimmed %}\n    It's two\n      lines\n  {% endblocktranslate %}",
    "{% blocktranslate %}Not\n    trimmed{% endblocktranslate %}",
    "{% blocktranslate count n=1 %}One die{% plural %}{{ n }} dice{% endblocktranslate %}",
    '{% blocktranslate count n=2 context "bag" %}One die{% plural %}{{ n }} dice{% endblocktranslate %}',
    '{{ nothing|default:_("Fallback") }}',
    '{% with label=_("Argument") %}{{ label }}{% endwith %}',
]


@pytest.fixture
def project(tmp_path, settings):
    for folder in ("games", "templates"):
        (tmp_path / folder).mkdir()
    (tmp_path / "manage.py").touch()
    (tmp_path / "games/words.py").write_text(PYTHON)
    settings.LOCALE_PATHS = [tmp_path / "config/locale"]
    return tmp_path


@pytest.fixture
def po(project):
    return path_of("fr")


def run():
    call_command("translations", stdout=(out := StringIO()))
    return out.getvalue()


def translate_all(po):
    stored = read(po)
    for entry in entries(stored):
        french = f"FR {catalogues.forms(entry.id)[-1]}"
        entry.string = (french,) * stored.num_plurals if entry.pluralizable else french
    catalogues.save(stored, po)


@pytest.mark.parametrize("suffix", ["html", "txt"])
def test_django_finds_every_kind_of_text_that_a_template_can_hold(project, po, suffix):
    lines = [f"{' ' * (9 - number % 4 * 3)}<p>it's (odd {text}" for number, text in enumerate(TEMPLATES)]
    (project / f"templates/page.{suffix}").write_text("\n".join(lines))
    run()
    translate_all(po)
    assert run().endswith("14 texts, 0 to translate.\n")

    with override_settings(LOCALE_PATHS=[project / "config/locale"]), translation.override("fr"):
        shown = [Template("{% load i18n %}" + text).render(Context({"n": 5})) for text in TEMPLATES]
        assert translation.gettext("Roll again") == "FR Roll again"
        assert translation.pgettext("a die", "Face") == "FR Face"
        assert translation.ngettext("%(n)d pip", "%(n)d pips", 2) == "FR %(n)d pips"
    assert [text for text in shown if not text.startswith("FR ")] == []
    assert {"FR 100% fair", "FR 5% of 5", "FR It's two lines"} <= set(shown)


def test_notes_for_translators_reach_the_catalogue(project, po):
    (project / "templates/page.html").write_text(
        '{# Translators: short. #}\n  {% translate "A" %}\n'
        '{% comment %}Translators: long.{% endcomment %}\n{% translate "B" %}'
    )
    run()
    assert {entry.id: entry.auto_comments for entry in entries(read(po))} == {
        "Roll again": ["Translators: a verb."],
        "Face": [],
        ("%(n)d pip", "%(n)d pips"): [],
        "A": ["Translators: short."],
        "B": ["Translators: long."],
    }


def test_moving_texts_within_or_between_files_changes_no_byte(project, po):
    run()
    translate_all(po)
    run()
    before = po.read_bytes(), po.with_suffix(".mo").read_bytes()
    first, rest = PYTHON.split("pgettext_lazy")
    (project / "games/words.py").write_text("\n\n" + first)
    (project / "games/moved.py").write_text("pgettext_lazy" + rest)
    run()
    assert (po.read_bytes(), po.with_suffix(".mo").read_bytes()) == before
    assert not any(word in text for word in (b"Date", b"@", b"Babel") for text in before)


def test_changed_texts_are_listed_and_old_ones_dropped(project, po):
    run()
    translate_all(po)
    (project / "games/words.py").write_text(PYTHON.replace("Face", "Side").replace("pips", "spots"))

    assert run().splitlines() == [
        "games/words.py: Side",
        "games/words.py: %(n)d pip",
        "config/locale/fr/LC_MESSAGES/django.po: 3 texts, 2 to translate.",
    ]
    assert "Face" not in po.read_text()
    compiled = po.with_suffix(".mo").read_bytes()
    assert b"FR Roll again" in compiled
    assert b"pips" not in compiled


def test_a_translators_own_note_and_plural_rule_are_kept(po):
    run()
    text = re.sub(r"nplurals=[^\\]*", "nplurals=2; plural=(n > 1);", po.read_text())
    po.write_text(
        text.replace('msgctxt "a die"', '# Not "visage".\nmsgctxt "a die"').replace('msgstr[2] ""', "")
    )
    run()
    assert read(po).get("Face", "a die").user_comments == ['Not "visage".']
    assert read(po).plural_forms == "nplurals=2; plural=(n > 1);"


def test_a_damaged_catalogue_is_left_alone(po):
    run()
    po.write_text(damaged := po.read_text() + "<<<<<<< HEAD\n")
    with pytest.raises(CommandError, match=r"django\.po cannot be read"):
        run()
    assert po.read_text() == damaged


def test_an_installed_package_is_not_rewritten(project, po):
    (project / "manage.py").unlink()
    with pytest.raises(CommandError, match="checkout"):
        run()
    assert not po.exists()


def test_without_babel_it_says_what_to_install(project, monkeypatch):
    monkeypatch.setitem(sys.modules, "babel.messages.pofile", None)
    with pytest.raises(CommandError, match="make install"):
        run()
