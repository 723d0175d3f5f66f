from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from config.management import restoring


class Command(BaseCommand):
    help = "Replace the stopped site with a backup, and keep a copy of what it replaces."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, help="a backup's folder, or the zip file from the admin")

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        restoring.restore(folder, self.stdout.write)
        self.stdout.write(f"The site is restored from {folder}. You can start it now.")
