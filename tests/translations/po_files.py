"""Reading a catalogue as it is stored."""

from babel.messages.pofile import read_po
from django.conf import settings
from django.utils.translation import to_locale


def path_of(language):
    return settings.LOCALE_PATHS[0] / to_locale(language) / "LC_MESSAGES/django.po"


def read(path):
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def entries(catalogue):
    """All but the header."""
    return [entry for entry in catalogue if entry.id]


def forms(text):
    """A text alone, or its singular and plurals."""
    return [text] if isinstance(text, str) else list(text or [""])
