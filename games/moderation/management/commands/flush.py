from typing import Any

from django.core.management.commands import flush

from games.moderation import rights, triggers


class Command(flush.Command):
    """Django's command, allowed to empty the audit log. It then makes the moderators' group again."""

    def handle(self, **options: Any) -> None:
        triggers.allow_emptying(options["database"])
        try:
            super().handle(**options)
        finally:
            triggers.install(options["database"])
        rights.ensure_group(options["database"])
