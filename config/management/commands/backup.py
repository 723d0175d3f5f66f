from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from config.management import backups


class Command(BaseCommand):
    help = "Back up a SQLite site, even while it runs, into a new folder that can be used as a data folder."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", nargs="?", type=Path, help="default: backups/<time> in the data folder")

    def handle(self, *args: Any, folder: Path | None, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This site is on PostgreSQL. Back it up with pg_dump.")
        if not Path(connection.settings_dict["NAME"]).exists():
            raise CommandError(f"There is no site in {settings.DATA_DIR}. Check TESSERA_DATA_DIR.")
        folder = folder or backups.default_folder()
        backups.copy_site(folder)
        self.stdout.write(str(folder))
