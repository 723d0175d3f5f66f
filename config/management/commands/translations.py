from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError


class Command(BaseCommand):
    help = "Update each language's django.po from the source, compile it, and list what is left to translate."
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        folder = Path(settings.LOCALE_PATHS[0])
        root = folder.parent.parent
        if not (root / "manage.py").exists():
            raise CommandError("This command rewrites the source, so it only runs in a checkout.")
        try:
            from babel.messages.pofile import PoFileError

            from config.translations import catalogue, source
        except ModuleNotFoundError as error:
            raise CommandError(f"{error}. `make install` adds the development tools.") from error

        texts = source.marked_texts(root)
        for language, _name in settings.LANGUAGES:
            if language == settings.LANGUAGE_CODE:
                continue
            path = catalogue.path_of(folder, language)
            try:
                new = catalogue.updated(catalogue.read(path), texts, language)
            except (PoFileError, ValueError) as error:
                raise CommandError(f"{path} cannot be read, and is left as it is: {error}") from error
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(catalogue.as_po(new))
            path.with_suffix(".mo").write_bytes(catalogue.as_mo(new))
            left = catalogue.unfinished(new)
            for entry in left:
                self.stdout.write(f"{entry.locations[0][0]}: {catalogue.forms(entry.id)[0]}")
            self.stdout.write(f"{path.relative_to(root)}: {len(new)} texts, {len(left)} to translate.")
