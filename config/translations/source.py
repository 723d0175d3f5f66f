"""Finds the texts that are marked for translation."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation import templatize

FOLDERS = ("accounts", "config", "games", "templates")
TEMPLATE_SUFFIXES = (".html", ".txt")
KEYWORDS = {
    **DEFAULT_KEYWORDS,
    "gettext_noop": DEFAULT_KEYWORDS["gettext"],
    **{f"{name}_lazy": DEFAULT_KEYWORDS[name] for name in ("gettext", "ngettext", "pgettext", "npgettext")},
}


def files(root: Path) -> Iterator[Path]:
    for folder in FOLDERS:
        for path in sorted((root / folder).rglob("*")):
            folders = path.relative_to(root).parts[:-1]
            if path.suffix == ".py" or (path.suffix in TEMPLATE_SUFFIXES and "templates" in folders):
                yield path


def marked_texts(root: Path) -> Catalog:
    """Every text of the project, in the order of its first use, with no translation."""
    texts = Catalog()
    for path in files(root):
        code = BytesIO(_as_python(path).encode())
        for _line, text, comments, context in extract("python", code, KEYWORDS, ["Translators:"]):
            place = (path.relative_to(root).as_posix(), 0)
            texts.add(text, locations=[place], auto_comments=comments, context=context)
    return texts


def _as_python(path: Path) -> str:
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".py":
        return text
    # Django keeps a template's indentation, which Python's tokenizer would refuse.
    return "\n".join(line.lstrip() for line in templatize(text, origin=str(path)).split("\n"))
