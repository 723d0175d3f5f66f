"""The Babel calls behind `manage.py translations`. The running site needs neither this nor Babel."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages import Catalog, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation import templatize

FOLDERS = ("accounts", "config", "games", "templates")
KEYWORDS = {
    **extract.DEFAULT_KEYWORDS,
    "gettext_noop": None,
    **{f"{n}_lazy": extract.DEFAULT_KEYWORDS[n] for n in ("gettext", "ngettext", "pgettext", "npgettext")},
}
HEADER_COMMENT = "# After editing, run `manage.py translations`. See docs/developers/translating.md."


class UndatedCatalog(Catalog):
    """Its header has no dates, Babel version or blank addresses, so every run gives the same bytes."""

    @property
    def mime_headers(self) -> list[tuple[str, str]]:
        kept = {"Language", "Plural-Forms", "MIME-Version", "Content-Type", "Content-Transfer-Encoding"}
        return [(name, value) for name, value in super().mime_headers if name in kept]

    @mime_headers.setter
    def mime_headers(self, value: Iterable[tuple[str, str]]) -> None:
        self._set_mime_headers(value)


def extract_template(file: Any, *args: Any, **kwargs: Any) -> Iterator[Any]:
    """A Babel extractor. `templatize` keeps the template's indentation, which Python would refuse."""
    lines = templatize(file.read().decode(), origin=file.name).split("\n")
    return extract.extract_python(BytesIO("\n".join(map(str.lstrip, lines)).encode()), *args, **kwargs)


def marked_texts(root: Path) -> Catalog:
    """Every text that the project marks for translation, with the files that use it."""
    methods: Any = [("**.py", "python")]
    methods += [(f"**/templates/**.{suffix}", extract_template) for suffix in ("html", "txt")]
    texts = Catalog()
    for name, line, text, comments, context in extract.extract_from_dir(
        root,
        methods,
        keywords=KEYWORDS,
        comment_tags=["Translators:"],
        directory_filter=lambda folder: Path(folder).relative_to(root).parts[0] in FOLDERS,
    ):
        texts.add(text, locations=[(name, line)], auto_comments=comments, context=context)
    return texts


def updated(po: Path, locale: str, texts: Catalog) -> Catalog:
    """`texts` with their translations from `po`. Raises on a bad line, as skipping it could lose one."""
    old = read_po(BytesIO(po.read_bytes() if po.exists() else b""), abort_invalid=True)
    new = UndatedCatalog(locale=locale, header_comment=HEADER_COMMENT, fuzzy=False)
    if old.locale:  # Keep the file's own plural rule: Babel's gives French a third form, for millions.
        new.mime_headers = [("Plural-Forms", old.plural_forms)]
    for entry in old:
        if text := texts.get(entry.id, entry.context):
            if text.id != entry.id:  # The English plural has changed, which Babel's update() does not notice.
                entry.flags.add("fuzzy")
            new[entry.id] = entry
    new.update(texts, no_fuzzy_matching=True)
    return new


def save(catalogue: Catalog, po: Path) -> None:
    """Sorted and without locations, so that moving code changes nothing. Unwrapped, for the sake of grep."""
    po.parent.mkdir(parents=True, exist_ok=True)
    write_po(source := BytesIO(), catalogue, width=0, no_location=True, sort_output=True)
    write_mo(compiled := BytesIO(), catalogue)
    po.write_bytes(source.getvalue().rstrip() + b"\n")
    po.with_suffix(".mo").write_bytes(compiled.getvalue())


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """A text alone, or its singular and plurals."""
    return [text] if isinstance(text, str) else list(text or [""])
