import os
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from config.backups import automatic
from config.management import restoring


class Command(BaseCommand):
    help = "Replace the stopped site with a backup, and keep a copy of what it replaces."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, help="a backup's name or path, or a downloaded zip file")

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        places = [folder, settings.BACKUP_DIR / folder, automatic.local_folder() / folder]
        folder = next(filter(os.path.exists, places), folder)
        restoring.restore(folder, self.stdout.write)
        self.stdout.write(f"The site is restored from {folder}. You can start it now.")
