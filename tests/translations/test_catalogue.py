"""The committed catalogues against the source. After a failure, run `make translations`."""

import gettext
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import allauth
import pytest
from babel.messages.mofile import read_mo
from django.conf import settings
from django.contrib import auth
from django.utils.translation import to_locale

from tests.support.server import ROOT, SOURCE_FOLDERS
from tests.translations.po_files import entries, forms, path_of, read

pytestmark = pytest.mark.standalone

LANGUAGES = [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?.?")
MARKUP = re.compile(r"<code>.*?</code>|<[^>]*>|&\w+;|^# ")


@pytest.fixture(scope="module", params=LANGUAGES)
def language(request):
    return request.param


@pytest.fixture(scope="module")
def stored(language):
    return read(path_of(language))


def pairs(stored):
    """Each translated form, beside the English form that it stands for."""
    for entry in entries(stored):
        english = forms(entry.id)
        for number, translated in enumerate(forms(entry.string)):
            if translated:
                yield english[min(number, len(english) - 1)], translated


def keys(catalogue):
    return {(entry.context, entry.id) for entry in entries(catalogue)}


@pytest.mark.skipif(not shutil.which("xgettext") and not os.environ.get("CI"), reason="needs gettext")
def test_the_catalogue_has_the_texts_of_the_source_and_no_others(language, stored, tmp_path):
    for folder in SOURCE_FOLDERS:
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.pyc", "*.npz"))
    command = [sys.executable, "-m", "django", "makemessages", "--locale", to_locale(language)]
    subprocess.run([*command, "--settings", "config.settings"], cwd=tmp_path, check=True)
    assert keys(read(tmp_path / path_of(language).relative_to(ROOT))) == keys(stored)


def test_every_text_is_translated_and_compiled(language, stored):
    assert [entry.id for entry in entries(stored) if entry.fuzzy or not all(forms(entry.string))] == []
    with path_of(language).with_suffix(".mo").open("rb") as file:
        compiled = read_mo(file)
    assert sorted(pairs(compiled)) == sorted(pairs(stored))


def test_translations_keep_their_placeholders(stored):
    assert [
        translated
        for english, translated in pairs(stored)
        if set(PLACEHOLDER.findall(english)) != set(PLACEHOLDER.findall(translated))
    ] == []


def test_translations_keep_their_markup_and_add_none(stored):
    """Templates do not escape a translation, so a straight quote in one could end an attribute."""
    assert [
        translated
        for english, translated in pairs(stored)
        if Counter(MARKUP.findall(english)) != Counter(MARKUP.findall(translated))
        or re.search('[<>"]', MARKUP.sub("", translated))
    ] == []


def test_french_has_french_typography():
    mistake = re.compile(r"""['"“”]|\.\.\.|« | »|«\S|\S»| [:;!?]|[^\xa0][;!?]|[^\xa0]: """)
    french = [translated for _, translated in pairs(read(path_of("fr")))]
    # What stands between guillemets may be quoted from a file or a request.
    prose = [re.sub("«\xa0[^»]*\xa0»", "quoted", MARKUP.sub("", text)) for text in french]
    assert [text for text in prose if mistake.search(text)] == []


def test_the_libraries_still_use_the_texts_that_we_reword():
    theirs = gettext.NullTranslations()
    for library in (allauth, auth):
        theirs.add_fallback(gettext.translation("django", Path(library.__file__).parent / "locale", ["fr"]))
    singulars = re.findall(r'gettext_\w+\(\s*"(.*)"', (ROOT / "config/library_texts.py").read_text())
    assert singulars
    # In Debian 12's Python, only `ngettext` finds a text that has a plural.
    assert [text for text in singulars if theirs.gettext(text) == theirs.ngettext(text, "", 1) == text] == []
