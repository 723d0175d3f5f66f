from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import to_locale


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

            from config.management import catalogues
        except ModuleNotFoundError as error:
            raise CommandError(f"{error}. `make install` adds the development tools.") from error

        texts = catalogues.marked_texts(root)
        for language, _name in settings.LANGUAGES:
            if language == settings.LANGUAGE_CODE:
                continue
            po = folder / to_locale(language) / "LC_MESSAGES" / "django.po"
            try:
                catalogue = catalogues.updated(po, to_locale(language), texts)
            except (PoFileError, ValueError) as error:
                raise CommandError(f"{po} cannot be read, and is left as it is: {error}") from error
            catalogues.save(catalogue, po)
            left = [each for each in catalogue if each.fuzzy or not all(catalogues.forms(each.string))]
            for entry in left:
                self.stdout.write(f"{entry.locations[0][0]}: {catalogues.forms(entry.id)[0]}")
            self.stdout.write(f"{po.relative_to(root)}: {len(catalogue)} texts, {len(left)} to translate.")
