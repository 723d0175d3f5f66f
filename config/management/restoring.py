"""Replacing the site with a backup.

The database, its journals and the key cannot all change at once. So a file in the data folder marks the
restore as unfinished, and until it is run again no other command uses the site.
"""

import os
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandError

from config import datadir
from config.backups import automatic, copying, postgresql, sqlite
from config.backups.errors import BackupError
from games.live import restores

from . import startup


def restore(source: Path, report: Callable[[str], None]) -> None:
    if os.geteuid() == 0 and settings.DATA_DIR.stat().st_uid != 0:
        raise CommandError(
            f"Run this as {settings.DATA_DIR.owner()}, who owns {settings.DATA_DIR}. "
            "The site could not open files that root had restored."
        )
    if not datadir.lock(settings.DATA_DIR, alone=True) or (settings.DATABASE_URL and postgresql.is_in_use()):
        raise CommandError("The site is running, or a command is using it. Stop it, then restore again.")
    if settings.DATABASE_URL and postgresql.has_tables() and not postgresql.has_site():
        raise CommandError("The database has tables, but no Tessera site. Name an empty one in DATABASE_URL.")
    marker = settings.DATA_DIR / datadir.RESTORE_MARKER
    with _staging_folder() as staged:
        _stage(source, staged)
        # After an unfinished restore, what is here is neither the old site nor the new one.
        is_first_try = not marker.exists()
        if is_first_try:
            (staged / marker.name).write_text(_keep_present_site())
            copying.flush(staged)
            os.replace(staged / marker.name, marker)
        if kept := marker.read_text():
            report(f"The site as it was is kept in {kept}")
        try:
            copying.database().replace_with(staged)
        except BackupError as error:  # PostgreSQL has rolled it back.
            if is_first_try:
                marker.unlink()
            raise CommandError(f"{source} cannot be restored: {error}.") from None
        if (staged / datadir.KEY_FILENAME).exists():
            os.replace(staged / datadir.KEY_FILENAME, settings.DATA_DIR / datadir.KEY_FILENAME)
    (settings.DATA_DIR / startup.UPGRADE_MARKER).unlink(missing_ok=True)
    (settings.DATA_DIR / restores.MARKER_FILENAME).unlink(missing_ok=True)  # So that open pages reload.
    os.sync()
    marker.unlink()


@contextmanager
def _staging_folder() -> Iterator[Path]:
    """Its name is fixed, so that it replaces whatever a restore that was killed has left."""
    folder = automatic.local_folder() / f"{copying.INCOMPLETE}restore"
    shutil.rmtree(folder, ignore_errors=True)
    folder.parent.mkdir(mode=0o700, exist_ok=True)
    folder.mkdir(mode=0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder)


def _stage(source: Path, staged: Path) -> None:
    """Copy the backup and check the copy, so that the backup itself is only ever read."""
    try:
        folder = _unzip(source, staged / "unzipped") if source.is_file() else source
        _require_database(folder)
        copying.database().fetch(folder, staged)
        copying.copy_key(folder, staged)
        migrations = copying.database().check(staged)
        if ("games", "0001_initial") not in migrations:
            raise BackupError("its database holds no Tessera site")
        if unknown := startup.unknown_migrations(migrations):
            raise BackupError(f"it is from a newer release, with the {min(unknown)}. Install that release")
    except (BackupError, OSError) as error:
        raise CommandError(f"{source} cannot be restored: {error}. Nothing was changed.") from None
    copying.flush(staged)


def _unzip(file: Path, folder: Path) -> Path:
    try:
        with zipfile.ZipFile(file) as archive:
            archive.extractall(folder)
    except (zipfile.BadZipFile, zlib.error):
        raise BackupError("it is neither a backup's folder nor a whole zip file") from None
    # Someone who has unzipped a backup and zipped it again has its files inside a folder.
    return min((found.parent for found in folder.rglob(copying.database().FILENAME)), default=folder)


def _require_database(folder: Path) -> None:
    if not folder.exists():
        raise BackupError(f"there is no such folder or file. The daily backups are in {settings.BACKUP_DIR}")
    names = {file.name for file in folder.iterdir()}
    if copying.database().FILENAME in names:
        return
    if postgresql.FILENAME in names:
        raise BackupError("it is a copy of a site on PostgreSQL. Set DATABASE_URL")
    if sqlite.FILENAME in names:
        raise BackupError("it is a copy of a site on SQLite. Unset DATABASE_URL")
    raise BackupError(f"it has no file {copying.database().FILENAME}. Name the folder of one backup")


def _keep_present_site() -> str:
    """Returns the copy's folder, or nothing if there is no site."""
    if not copying.database().has_site():
        return ""
    folder = automatic.in_data_folder(automatic.BEFORE_RESTORE)
    with copying.new_copy(folder) as partial:
        copying.database().keep_in(partial)
    return str(folder)
