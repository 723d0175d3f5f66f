"""Backing up a running SQLite site. The backup can be used as a data folder."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection
from django.utils import timezone

from games.live import restores

DATABASE_FILENAME = "tessera.sqlite3"


def default_folder(prefix: str = "") -> Path:
    return Path(settings.DATA_DIR) / "backups" / f"{prefix}{timezone.now():%Y-%m-%d-%H%M%S}"


def copy_site(folder: Path) -> None:
    """On failure, raises `CommandError` and leaves `folder` as it was."""
    try:
        if folder.exists() and (folder.is_file() or any(folder.iterdir())):
            raise CommandError(f"{folder} already exists. Name a new or empty folder.")
        folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        temporary_parent = folder if folder.exists() else folder.parent
        # On the same file system as `folder`, so that the finished files can be renamed into it.
        with TemporaryDirectory(prefix="incomplete-", dir=temporary_parent) as partial:
            files = _copy_into(Path(partial))
            folder.mkdir(mode=0o700, exist_ok=True)
            for file in files:
                file.rename(folder / file.name)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"The backup to {folder} failed: {error}") from None


def _copy_into(folder: Path) -> list[Path]:
    if (key := settings.DATA_DIR / "secret_key").exists():
        shutil.copy(key, folder)
    (folder / DATABASE_FILENAME).touch(mode=0o600)
    source = connection.settings_dict["NAME"]
    with (
        closing(sqlite3.connect(source)) as original,
        closing(sqlite3.connect(folder / DATABASE_FILENAME)) as copy,
    ):
        original.backup(copy)
        restores.mark_as_backup(copy)
    return sorted(folder.iterdir())
