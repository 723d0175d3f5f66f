from typing import Any

from django.core.management.commands import flush

from games.moderation import rights, triggers


class Command(flush.Command):
    """Django's command, allowed to empty the audit log. It then makes the moderators' group again."""

    def handle(self, **options: Any) -> None:
        with triggers.lifted(options["database"]):
            super().handle(**options)
        rights.prepare_group(options["database"])
