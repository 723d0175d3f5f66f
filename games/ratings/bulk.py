"""Writing many rows in one statement.

`bulk_create` spends several times longer building objects than the database spends storing them, and all
that time the write lock would be held. The `shortcuts` benchmark measures it.
"""

from collections.abc import Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models

MAX_ROWS = 500
"""The most that a caller writes under one lock."""


def upsert(
    model: type[models.Model],
    key: Sequence[str],
    others: Sequence[str],
    rows: Sequence[Sequence[Any]],
    keep: Sequence[str] = (),
) -> None:
    """Insert rows of the columns `key` then `others`, or overwrite all but `keep` where `key` exists."""
    if not rows:
        return
    connection = connections[DEFAULT_DB_ALIAS]
    quote = connection.ops.quote_name
    columns = [*key, *others]
    fields = {field.attname: field for field in model._meta.fields}
    values = [value for row in rows for value in row]
    for index, column in enumerate(columns):
        if isinstance(field := fields[column], models.JSONField | models.DateTimeField):
            cells = slice(index, None, len(columns))
            values[cells] = [field.get_db_prep_save(value, connection) for value in values[cells]]
    blanks = f"({', '.join(['%s'] * len(columns))})"
    updates = [f"{quote(name)} = excluded.{quote(name)}" for name in others if name not in keep]
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(map(quote, columns))}) "
            f"VALUES {', '.join([blanks] * len(rows))} ON CONFLICT ({', '.join(map(quote, key))}) "
            f"DO UPDATE SET {', '.join(updates)}",
            values,
        )


def batches(ids: Sequence[int]) -> list[Sequence[int]]:
    return [ids[start : start + MAX_ROWS] for start in range(0, len(ids), MAX_ROWS)]
