from typing import Any

from django.core.management.commands import flush

from games.moderation import triggers


class Command(flush.Command):
    """Django's own, let past the triggers that guard the audit log."""

    def handle(self, **options: Any) -> None:
        with triggers.lifted(options["database"]):
            super().handle(**options)
