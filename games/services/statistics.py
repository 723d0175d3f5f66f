"""The statistics from which the database chooses its indexes."""

from django.db import connection

from games.models import Event


def analyse() -> None:
    """Without them, SQLite takes "one status" or "one game" to mean a few rows, and may read them all.

    Each table is a statement of its own, as it holds the write lock. The log is by far the largest table, and
    has only one index to choose.
    """
    with connection.cursor() as cursor:
        for table in set(connection.introspection.django_table_names()) - {Event._meta.db_table}:
            cursor.execute(f"ANALYZE {connection.ops.quote_name(table)}")
