from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from config.backups import automatic, copying


class Command(BaseCommand):
    help = "Make a checked copy of the site, even while it runs, in a new folder."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", nargs="?", type=Path, help="default: backups/<time> in the data folder")

    def handle(self, *args: Any, folder: Path | None, **options: Any) -> None:
        if not copying.database().has_site():
            place, setting = (
                ("the database", "DATABASE_URL")
                if settings.DATABASE_URL
                else (settings.DATA_DIR, "TESSERA_DATA_DIR")
            )
            raise CommandError(f"There is no site in {place}. Check {setting}.")
        folder = folder or automatic.in_data_folder()
        copying.copy_site(folder)
        self.stdout.write(str(folder))
