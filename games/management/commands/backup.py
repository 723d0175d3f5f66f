import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.utils import timezone


class Command(BaseCommand):
    help = "Copy an embedded site, while it runs, into a new folder that is itself a data folder."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", nargs="?", type=Path, help="default: backups/<time> in the data folder")

    def handle(self, *args: Any, folder: Path | None, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This site is on PostgreSQL. Back it up with pg_dump.")
        database = Path(connection.settings_dict["NAME"])
        if not database.exists():
            raise CommandError(f"There is no site in {settings.DATA_DIR}. Check TESSERA_DATA_DIR.")
        folder = folder or settings.DATA_DIR / "backups" / f"{timezone.now():%Y-%m-%d-%H%M%S}"
        if folder.exists() and (folder.is_file() or any(folder.iterdir())):
            raise CommandError(f"{folder} already exists. Name a new or empty folder.")
        try:
            _copy(database, folder)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"The backup to {folder} failed: {error}") from None
        self.stdout.write(str(folder))


def _copy(database: Path, folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if (key := settings.DATA_DIR / "secret_key").exists():
        shutil.copy(key, folder)
    # Named last, so that an interrupted copy cannot pass for a backup.
    partial = folder / "incomplete"
    partial.touch(mode=0o600)
    with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(partial)) as copy:
        source.backup(copy)
    partial.rename(folder / "tessera.sqlite3")
