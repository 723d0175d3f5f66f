"""The committed catalogues against the source. After a failure, run `manage.py translations`."""

import gettext
import re
from collections import Counter
from pathlib import Path

import allauth
import pytest
from django.conf import settings
from django.contrib import auth
from django.utils.translation import to_locale

from config.management import catalogues
from tests.support.server import ROOT
from tests.translations.po_files import entries, path_of, read

pytestmark = pytest.mark.standalone

LANGUAGES = [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?.?")
MARKUP = re.compile(r"<code>.*?</code>|<[^>]*>|&\w+;|^# ")


@pytest.fixture(scope="module")
def texts():
    return catalogues.marked_texts(ROOT)


@pytest.fixture(scope="module", params=LANGUAGES)
def language(request):
    return request.param


@pytest.fixture(scope="module")
def stored(language):
    return read(path_of(language))


def pairs(stored):
    """Each translated form, beside the English form that it stands for."""
    for entry in entries(stored):
        english = catalogues.forms(entry.id)
        for number, translated in enumerate(catalogues.forms(entry.string)):
            if translated:
                yield english[min(number, len(english) - 1)], translated


def test_every_text_of_the_source_is_translated(texts, language):
    assert len(texts) > 1000
    updated = catalogues.updated(path_of(language), to_locale(language), texts)
    assert [entry.id for entry in updated if entry.fuzzy or not all(catalogues.forms(entry.string))] == []


def test_no_translation_outlives_its_text(texts, stored):
    assert [entry.id for entry in entries(stored) if not texts.get(entry.id, entry.context)] == []
    assert not stored.obsolete


def test_the_compiled_catalogue_is_up_to_date(texts, language, tmp_path):
    catalogues.save(catalogues.updated(path_of(language), to_locale(language), texts), tmp_path / "django.po")
    compiled = (tmp_path / "django.mo").read_bytes()
    assert path_of(language).with_suffix(".mo").read_bytes() == compiled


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


def test_the_libraries_still_use_the_texts_that_we_reword(texts):
    theirs = gettext.NullTranslations()
    for library in (allauth, auth):
        theirs.add_fallback(gettext.translation("django", Path(library.__file__).parent / "locale", ["fr"]))
    reworded = [text.id for text in texts if "config/library_texts.py" in dict(text.locations)]
    singulars = [catalogues.forms(text)[0] for text in reworded]
    assert singulars
    assert [text for text in singulars if theirs.gettext(text) == text] == []
