from typing import Any

from django.core.management.commands import migrate

from games.moderation import rights, triggers


class Command(migrate.Command):
    """Django's command, followed by the moderators' group and the triggers that guard the audit log.

    A migration could not make these: permissions exist only afterwards, and SQLite drops a table's
    triggers whenever a migration rebuilds it.
    """

    def handle(self, *args: Any, **options: Any) -> None:
        super().handle(*args, **options)
        if not (options["plan"] or options["check_unapplied"]):
            rights.ensure_group(options["database"])
            triggers.install(options["database"])
