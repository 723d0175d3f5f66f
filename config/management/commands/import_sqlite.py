from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from accounts.models import User
from config.management import startup

SOURCE_ALIAS = "source"


class Command(BaseCommand):
    help = "Copy a stopped SQLite site into the new PostgreSQL database that DATABASE_URL names."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="the site's tessera.sqlite3")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database that should receive the site.")
        if not file.is_file():
            raise CommandError(f"There is no file {file}.")
        source = {"ENGINE": "django.db.backends.sqlite3", "NAME": file}
        connections.settings[SOURCE_ALIAS] = connections.configure_settings({"default": source})["default"]
        call_command("migrate", interactive=False, verbosity=0)
        if User.objects.exists():
            raise CommandError("The PostgreSQL database already holds a site. Import into a new one.")
        if not _applied_migrations("default") <= _applied_migrations(SOURCE_ALIAS):
            raise CommandError(
                f"{file} is not a site of this version. Run `migrate` on it, without DATABASE_URL."
            )
        startup.refuse_newer_database(SOURCE_ALIAS)

        models = [
            m for m in apps.get_models(include_auto_created=True) if m._meta.managed and not m._meta.proxy
        ]
        with transaction.atomic(), transaction.atomic(SOURCE_ALIAS):
            # Empty the tables first: migrating created permissions and groups, with different ids.
            tables = [model._meta.db_table for model in models]
            connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
            rows = sum(_copy_table(model) for model in models)
            connection.ops.execute_sql_flush(connection.ops.sequence_reset_sql(no_style(), models))
        self.stdout.write(f"Copied {rows} rows. Keep the same secret_key, and start the site.")


def _applied_migrations(alias: str) -> set[tuple[str, str]]:
    try:
        return set(MigrationRecorder(connections[alias]).applied_migrations())
    except DatabaseError:
        return set()


def _copy_table(model: type[Model]) -> int:
    """Copy a table with COPY, and count its rows. Fixtures would round times, and load it all in memory."""
    fields = [field for field in model._meta.concrete_fields if not field.generated]
    quote = connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    rows = model._base_manager.using(SOURCE_ALIAS).values_list(*(field.attname for field in fields))
    with connection.cursor() as cursor:
        with cursor.copy(f"COPY {quote(model._meta.db_table)} ({columns}) FROM STDIN") as copy:
            for row in rows.iterator():
                copy.write_row(
                    [f.get_db_prep_save(value, connection) for f, value in zip(fields, row, strict=True)]
                )
        return int(cursor.rowcount)
