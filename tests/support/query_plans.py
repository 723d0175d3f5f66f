"""Finds queries that read every match of a status or a game, though they name something narrower.

SQLite's plans do not depend on the number of rows, so a test's few rows show what a large site would do.
"""

from django.db.backends.signals import connection_created
from django.dispatch import receiver

ONE_PLAYER = '"games_seat"."user_id" = '
NARROWER = {
    "match_by_status (status=?)": [ONE_PLAYER],
    "match_by_game (game=?)": [ONE_PLAYER, '"status" = '],
}

too_wide = []
_checked = set()


def _check(execute, sql, params, many, context):
    if sql.startswith("SELECT") and '"games_match"' in sql and sql not in _checked:
        _checked.add(sql)
        cursor = context["connection"].create_cursor()
        plan = str(cursor.execute(f"EXPLAIN QUERY PLAN {sql}", params).fetchall())
        if any(index in plan and each in sql for index, narrower in NARROWER.items() for each in narrower):
            too_wide.append(f"{sql}\n{plan}")
    return execute(sql, params, many, context)


@receiver(connection_created)
def _watch(connection, **kwargs):
    if connection.vendor == "sqlite" and _check not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _check)
