"""Making a copy. A folder gets its name only once it is whole, checked and on the disk."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

from django.conf import settings
from django.db import connection

from config.datadir import KEY_FILENAME

from . import postgresql, sqlite
from .errors import BackupError

INCOMPLETE = "incomplete-tessera-backup-"


def database() -> ModuleType:
    return sqlite if connection.vendor == "sqlite" else postgresql


def copy_site(folder: Path) -> None:
    """On failure, raises `BackupError` and leaves `folder` as it was."""
    with new_copy(folder) as partial:
        copy_database(partial)


def copy_database(folder: Path) -> None:
    database().copy_to(folder)
    database().check(folder)


@contextmanager
def new_copy(folder: Path) -> Iterator[Path]:
    """Gives a folder that has the secret key. With what the block adds, it becomes `folder`."""
    try:
        if folder.exists() and (folder.is_file() or any(folder.iterdir())):
            raise BackupError("it already exists. Name a new or empty folder")
        folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # On the same file system as `folder`, which may be the top of a disk.
        with TemporaryDirectory(prefix=INCOMPLETE, dir=folder if folder.exists() else folder.parent) as name:
            partial = Path(name)
            copy_key(settings.DATA_DIR, partial)
            yield partial
            flush(partial)
            _rename(partial, folder)
    except BackupError as error:
        raise type(error)(f"The backup to {folder} failed: {error}.") from None
    except (OSError, sqlite3.Error) as error:
        raise BackupError(f"The backup to {folder} failed: {error}.") from None


def copy_key(source: Path, folder: Path) -> None:
    """A site whose key is in TESSERA_SECRET_KEY has no such file."""
    if (source / KEY_FILENAME).exists():
        (folder / KEY_FILENAME).touch(mode=0o600)
        (folder / KEY_FILENAME).write_bytes((source / KEY_FILENAME).read_bytes())


def flush(folder: Path) -> None:
    """Or a power cut could leave empty files under a finished copy's name."""
    for file in filter(Path.is_file, folder.iterdir()):
        with file.open("rb") as opened:
            os.fsync(opened.fileno())


def _rename(partial: Path, folder: Path) -> None:
    if not folder.exists():
        partial.rename(folder)
        return
    for file in sorted(partial.iterdir()):  # The database comes last.
        file.rename(folder / file.name)
