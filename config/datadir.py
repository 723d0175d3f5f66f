"""The one folder that holds a site's state."""

import fcntl
import functools
import os
import secrets
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

KEY_FILENAME = "secret_key"
RESTORE_MARKER = "restore.unfinished"


def prepare(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"the data folder {folder} cannot be made ({error.strerror}). "
            "Set TESSERA_DATA_DIR to a folder that you can write to."
        ) from error


def use(folder: Path) -> None:
    """Keep restores out of the folder until this process exits."""
    if not lock(folder, alone=False):
        raise ImproperlyConfigured("a backup is being restored. Try again when that is done.")
    if (folder / RESTORE_MARKER).exists():
        raise ImproperlyConfigured("a restore did not finish. Run `restore` again.")


def lock(folder: Path, *, alone: bool) -> bool:
    """Held until this process exits. False if another process is in the way."""
    try:
        fcntl.flock(os.open(folder, os.O_RDONLY), (fcntl.LOCK_EX if alone else fcntl.LOCK_SH) | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


@functools.cache
def secret_key(folder: Path) -> str:
    """The site's key, generated the first time that it is needed."""
    prepare(folder)
    path = folder / KEY_FILENAME
    with FileLock(folder / "secret_key.lock"):
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()
