"""Reads, updates and compiles a language's catalogue. The same source always gives the same bytes."""

from collections.abc import Iterable
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation import to_locale


class _Undated(Catalog):
    """Babel's own header has dates, its version, and blanks for a translator's name and address."""

    @property
    def mime_headers(self) -> list[tuple[str, str]]:
        kept = {"Language", "Plural-Forms", "MIME-Version", "Content-Type", "Content-Transfer-Encoding"}
        return [(name, value) for name, value in super().mime_headers if name in kept]

    @mime_headers.setter
    def mime_headers(self, value: Iterable[tuple[str, str]]) -> None:
        self._set_mime_headers(value)


def path_of(folder: Path, language: str) -> Path:
    return folder / to_locale(language) / "LC_MESSAGES" / "django.po"


def read(path: Path) -> Catalog:
    """Raises Babel's PoFileError on a line that it cannot read, as skipping it would lose a translation."""
    if not path.exists():
        return Catalog()
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def updated(old: Catalog, texts: Catalog, language: str) -> Catalog:
    """The source's texts, with the translations and translators' notes that `old` has for them."""
    comment = "# Edit the translations, then run `manage.py translations`. See docs/translating.md."
    new = _Undated(locale=to_locale(language), header_comment=comment, fuzzy=False)
    if old.locale:  # The file's own plural rule wins: Babel's gives French a third form, for millions.
        new.mime_headers = [("Plural-Forms", old.plural_forms)]
    for text in entries(texts):
        entry = new.add(
            text.id,
            ("",) * new.num_plurals if text.pluralizable else "",
            locations=text.locations,
            auto_comments=text.auto_comments,
            context=text.context,
        )
        known = old.get(text.id, text.context)
        if known and known.pluralizable == text.pluralizable:
            entry.string, entry.user_comments = known.string, known.user_comments
            if known.fuzzy or known.id != text.id:  # Only the English plural can differ.
                entry.flags.add("fuzzy")
    return new


def entries(catalogue: Catalog) -> list[Message]:
    """All but the header."""
    return [entry for entry in catalogue if entry.id]


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """A text alone, or its singular and plurals."""
    return [text] if isinstance(text, str) else list(text or [""])


def unfinished(catalogue: Catalog) -> list[Message]:
    return [entry for entry in entries(catalogue) if entry.fuzzy or not all(forms(entry.string))]


def as_po(catalogue: Catalog) -> bytes:
    file = BytesIO()
    write_po(file, catalogue, width=0, include_lineno=False)  # Unwrapped, so that a sentence can be grepped.
    return file.getvalue().rstrip() + b"\n"


def as_mo(catalogue: Catalog) -> bytes:
    file = BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()
