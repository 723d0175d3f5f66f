from typing import Any

from django.core.management.commands import flush

from games.moderation import triggers


class Command(flush.Command):
    """Django's `flush`, run without the triggers that stop the audit log from being deleted."""

    def handle(self, **options: Any) -> None:
        with triggers.lifted(options["database"]):
            super().handle(**options)
