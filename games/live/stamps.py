"""A page's stamp names the release, the data's generation and the account that it was rendered for.

The page sends it back with its socket and its polls, and is told to reload once it no longer holds.
"""

import functools
import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.contrib.staticfiles.storage import staticfiles_storage

from accounts.models import User

from . import restores


def stamp_for(user: User | AnonymousUser) -> str:
    site = _release() + restores.generation()
    return f"{site}-{user.kind}-{user.pk}" if isinstance(user, User) else site


@functools.cache
def _release() -> str:
    """Changes with any static file or template. A version number would miss an upgrade by `git pull`."""
    digest = hashlib.sha256(staticfiles_storage.manifest_hash.encode())  # type: ignore[attr-defined]
    for path in sorted(Path(settings.TEMPLATE_DIR).rglob("*.html")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]
