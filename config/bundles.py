"""Style sheets and scripts that are served joined, since a browser fetches only six files at a time.

A page names a bundle as it would any static file. `serve` joins them as it starts, and with TESSERA_DEBUG
they are joined at each request.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.files.storage import FileSystemStorage


class Guarded(NamedTuple):
    """A script that runs only if the page has an element matching `selector`.

    Its error does not stop the scripts after it, and they cannot use its names.
    """

    name: str
    selector: str


_BOARD = [
    "fragments/patch.js",
    "fragments/board.js",
    "fragments/picture.js",
    "fragments/spots.js",
    "fragments/slips.js",  # Before any other that listens for presses, since it stops those that are slips.
    "fragments/zoom.js",
    "fragments/places.js",
]

# A `url()` in a style sheet is relative to the bundle's folder.
BUNDLES: dict[str, list[str | Guarded]] = {
    "site/bundle.css": ["site/tokens.css", "site/page.css", "site/components.css", "site/forms.css"],
    "site/bundle.js": [
        "site/requests.js",
        "site/sending.js",
        "site/drafts.js",
        "site/unsent.js",
        "site/site.js",
        Guarded("notifications/watching.js", "#notices-refresh[data-watching]"),
        "notifications/subscription.js",
        Guarded("notifications/renew.js", "#notices-refresh[data-login]"),
        Guarded("matches/word.js", "body"),
    ],
    "live/bundle.js": ["live/live.js", Guarded("live/presence.js", "#live[data-seated]")],
    "fragments/bundle.css": [
        "fragments/board.css",
        "fragments/match.css",
        "fragments/layout.css",
        "notifications/alerts.css",
        "computer/hint.css",
        "chat/chat.css",
        "notes/note.css",
    ],
    "fragments/bundle.js": [
        *_BOARD,
        Guarded("matches/updates.js", "#log"),
        Guarded("matches/playback.js", "#log"),
        Guarded("matches/flow.js", "script[data-here]"),
        Guarded("tournaments/to-table.js", "script[data-in-tournament]"),
        Guarded("fragments/countdown.js", "#log"),
        "fragments/choice.js",
        "fragments/play.js",
        "fragments/lights.js",
        "fragments/tray.js",
        "fragments/drag.js",
        "fragments/motion.js",
        Guarded("notifications/push.js", "#push-offer"),
        Guarded("computer/hint.js", "#hint-form"),
        Guarded("chat/chat.js", "#chat"),
        Guarded("notes/note.js", "#note"),
        Guarded("matches/practice.js", "#take-back-form"),
    ],
    "matches/replay-bundle.js": [*_BOARD, "matches/replay.js"],
}


class BundleFinder(finders.BaseFinder):
    """Django and WhiteNoise need real files, and only the data folder may be written to."""

    def find(self, path: str, find_all: bool = False, **options: Any) -> Any:
        if path not in BUNDLES:
            return []
        found = str(_write(path))
        return [found] if find_all else found

    def list(self, ignore_patterns: Iterable[str] | None) -> Iterator[tuple[str, FileSystemStorage]]:
        for name in BUNDLES:
            _write(name)
            yield name, FileSystemStorage(settings.BUNDLE_ROOT)


def source_of(name: str) -> str:
    path = finders.find(name)
    if not path:
        raise FileNotFoundError(f"There is no static file named {name}")
    return Path(path).read_text("utf-8")


def _write(name: str) -> Path:
    path = Path(settings.BUNDLE_ROOT, name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(map(_text_of, BUNDLES[name])), "utf-8")
    return path


def _text_of(part: str | Guarded) -> str:
    if isinstance(part, str):
        return f"/* {part} */\n{source_of(part)}"
    return (
        f'if (document.querySelector("{part.selector}")) try {{\n'
        f"{_text_of(part.name)}\n"
        "} catch (error) { reportError(error); }"
    )
