"""A throwaway database with a long made-up history of rated matches, for benchmarks.

Importing this sets Django up. It uses SQLite, or PostgreSQL when TEST_DATABASE_URL is set.
"""

import os
import random
from contextlib import contextmanager
from datetime import timedelta

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.core.management.color import no_style  # noqa: E402
from django.db import connection, connections, transaction  # noqa: E402
from django.test.utils import setup_test_environment  # noqa: E402
from django.utils import timezone  # noqa: E402

from accounts.models import FOR_GOOD, User  # noqa: E402
from games import catalog  # noqa: E402
from games.models import EndReason, Match, Seat, Status  # noqa: E402

YEAR = timedelta(days=365)


@contextmanager
def database():
    setup_test_environment(debug=False)
    options = connection.settings_dict["OPTIONS"]
    if "init_command" in options:
        options["init_command"] = "PRAGMA journal_mode=WAL"  # Wait for the disk, as a real site does.
    name = connection.settings_dict["NAME"]
    connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
    try:
        yield
    finally:
        connections.close_all()
        connection.creation.destroy_test_db(name, verbosity=0)


def insert(template, columns, rows):
    """Store rows that differ from the unsaved `template` only in `columns`."""
    constant = [field for field in template._meta.concrete_fields if field.column not in columns]
    constant = [field for field in constant if not field.primary_key]
    values = [field.get_db_prep_save(field.pre_save(template, True), connection) for field in constant]
    names = ", ".join(map(connection.ops.quote_name, [*columns, *(field.column for field in constant)]))
    into = f"{template._meta.db_table} ({names})"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {into} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row([*row, *values])
            for statement in connection.ops.sequence_reset_sql(no_style(), [type(template)]):
                cursor.execute(statement)
        else:
            blanks = ", ".join(["%s"] * (len(columns) + len(constant)))
            cursor.executemany(f"INSERT INTO {into} VALUES ({blanks})", ([*row, *values] for row in rows))


@transaction.atomic
def fill(players, matches, games=tuple(catalog.GAMES)):
    """A year of results, not yet rated. Users are `player1` and up; `player1` is in one match in a hundred.

    Of the accounts, 1% are suspended and 2% deleted. Of the matches, 70% have two seats and 10% are private.
    """
    chance, stamp = random.Random(1), connection.ops.adapt_datetimefield_value
    insert(
        User(),
        ["id", "username", "name_folded", "name_shape", "kind", "suspended_until"],
        (
            (
                pk,
                *[f"player{pk}"] * 3,
                "deleted" if pk % 50 == 7 else "person",
                stamp(FOR_GOOD) if pk % 100 == 9 else None,
            )
            for pk in range(1, players + 1)
        ),
    )
    began, tables, seats = timezone.now() - YEAR, [], []
    for pk in range(1, matches + 1):
        order, index = divmod(pk - 1, len(games))
        size = chance.choices((2, 3, 4), (70, 20, 10))[0]
        at = stamp(began + YEAR * pk / matches)
        tables.append((pk, games[index], order + 1, size, f"invite{pk}", chance.random() < 0.1, at, at, at))
        users = {1} if chance.random() < 0.01 else set()
        while len(users) < size:
            users.add(2 + int((players - 1) * chance.random() ** 2))
        winner = chance.randrange(size)
        for number, (colour, user) in enumerate(
            zip(catalog.GAMES[games[index]].rules().seats(size), users, strict=True)
        ):
            seats.append((pk, colour, user, 1 if number == winner else 2))
    insert(
        Match(rules_version=1, rated=True, status=Status.FINISHED, end_reason=EndReason.DECLARED),
        [
            "id",
            "game",
            "finish_order",
            "players",
            "invite",
            "private",
            "created_at",
            "started_at",
            "ended_at",
        ],
        tables,
    )
    insert(Seat(has_acted=True), ["match_id", "colour", "user_id", "place"], seats)
