"""What `CompiledQuery` and raw SQL save, against Django's plain way of doing the same.

Run with `python -m tests.benchmarks.shortcuts`. It exits 1 if one no longer saves a tenth of the time.
"""

import sys
import time
from itertools import cycle
from statistics import median
from unittest import mock

from tests.benchmarks import history  # noqa: F401  It sets Django up.

# isort: split

from django.core.management import call_command
from django.db import transaction

from config.queries import CompiledQuery
from games.fragments.match import render_board
from games.models import Match
from games.ratings import bulk, ledger
from games.ratings.models import Entry
from tests.support.matches import fresh, play_one, start_match
from tests.support.people import make_user

MIN_RATIO = 1.1


def cpu_ms(work):
    began = time.process_time()
    work()
    return 1000 * (time.process_time() - began)


def compare(label, work, owner, name, plain, rounds=200):
    """Time `work` as it is, and with `owner.name` replaced by `plain`, taking turns."""
    ours, theirs = [], []
    for _ in range(rounds):
        ours.append(cpu_ms(work))
        with mock.patch.object(owner, name, plain):
            theirs.append(cpu_ms(work))
    ratio = median(theirs) / median(ours)
    print(f"{label}: {ratio:.2f} × ({median(theirs):.2f} ms against {median(ours):.2f} ms)")
    return ratio >= MIN_RATIO


def uncompiled(query, *numbers):
    return list(query.build(*numbers))


def upsert_with_the_orm(model, key, others, rows, keep=()):
    objects = [model(**dict(zip([*key, *others], row, strict=True))) for row in rows]
    model.objects.bulk_create(objects, update_conflicts=True, unique_fields=key, update_fields=others)


def boards(game, users):
    """Each call renders the next of 41 positions."""
    match, matches = start_match(game, users), []
    for _ in range(41):
        match = play_one(match)
        matches.append(fresh(match))
    positions = cycle(matches)
    return lambda: render_board(match := next(positions), match.to_act)


def main():
    call_command("migrate", verbosity=0)
    users, pays = [make_user("first"), make_user("second")], []
    for game in ("otrixx", "ditic"):
        render = boards(game, users)
        pays.append(
            compare(f"{game}, a board's query built each time", render, CompiledQuery, "__call__", uncompiled)
        )

    match = Match.objects.first()

    def read():
        return Match.find(match.pk).seating

    pays.append(
        compare("A match and its seats, built each time", read, CompiledQuery, "__call__", uncompiled)
    )
    lines = [(match.pk, make_user(f"user{n}").pk, 1, 1500.0, 20.0, 0) for n in range(bulk.MAX_ROWS)]
    write = transaction.atomic(lambda: ledger.write("otrixx", lines))
    pays.append(
        compare("500 ledger rows by bulk_create", write, bulk, "upsert", upsert_with_the_orm, rounds=20)
    )
    assert Entry.objects.count() == len(lines)
    return all(pays)


if __name__ == "__main__":
    sys.exit(not main())
