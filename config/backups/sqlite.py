"""Copying, checking and replacing a SQLite database. `postgresql.py` has the same functions."""

import os
import secrets
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import connection

from .errors import BackupError

FILENAME = "tessera.sqlite3"
JOURNALS = ("-wal", "-journal")
"""SQLite applies a file with such a suffix to whichever database has the rest of its name."""


def has_site() -> bool:
    return _live().exists()


def size() -> int:
    """At least the size of a copy, in bytes."""
    return sum(file.stat().st_size for file in _with_journals(_live()))


def copy_to(folder: Path) -> None:
    """Consistent, even while the site runs."""
    (folder / FILENAME).touch(mode=0o600)
    with closing(sqlite3.connect(_live())) as live, closing(sqlite3.connect(folder / FILENAME)) as copy:
        live.backup(copy)
        # So that a server which starts on the copy knows that it has been restored.
        copy.execute(f"PRAGMA user_version = {secrets.randbits(31)}")


def keep_in(folder: Path) -> None:
    """Byte for byte, since a database that is being replaced may be too damaged to open."""
    _copy_files(_live(), folder)


def fetch(source: Path, folder: Path) -> None:
    """A data folder that was copied by hand has its latest changes in a journal."""
    _copy_files(source / FILENAME, folder)


def check(folder: Path) -> set[tuple[str, str]]:
    """Read the whole copy, leave it as one file, and return the migrations that it has had."""
    try:
        with closing(sqlite3.connect(folder / FILENAME)) as copy:
            copy.execute("PRAGMA journal_mode=DELETE")
            [verdict] = copy.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                raise BackupError(f"the database is damaged ({' '.join(verdict.split())})")
            if not copy.execute("SELECT 1 FROM sqlite_master WHERE name = 'django_migrations'").fetchone():
                return set()
            return set(copy.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.DatabaseError as error:
        raise BackupError(f"the database cannot be read ({error})") from None


def replace_with(folder: Path) -> None:
    """`folder` holds a checked copy, and is on the data folder's file system."""
    for suffix in (*JOURNALS, "-shm"):
        Path(f"{_live()}{suffix}").unlink(missing_ok=True)
    os.replace(folder / FILENAME, _live())


def _live() -> Path:
    return Path(connection.settings_dict["NAME"])


def _with_journals(database: Path) -> list[Path]:
    return [file for suffix in ("", *JOURNALS) if (file := Path(f"{database}{suffix}")).exists()]


def _copy_files(database: Path, folder: Path) -> None:
    for file in _with_journals(database):
        copy = folder / (FILENAME + file.name.removeprefix(database.name))
        copy.touch(mode=0o600)
        shutil.copyfile(file, copy)
