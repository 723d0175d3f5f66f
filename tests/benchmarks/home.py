"""The home page with 500 running matches, against 30. Run with `python -m tests.benchmarks.home`."""

import sys
import time
from statistics import median

from tests.benchmarks import history  # isort: split

from django.db import transaction
from django.test import Client

from games import catalog
from games.models import Match
from tests.support.matches import start_match
from tests.support.people import make_user

FEW, MANY = 30, 500
LIMIT = 1.5


@transaction.atomic
def player_with(count):
    """Half of their matches wait for them."""
    user, other, client = make_user(f"has{count}"), make_user(f"against{count}"), Client()
    for number in range(count):
        match = start_match(list(catalog.GAMES)[number // 2 % 2], [user, other], seed=number)
        Match.objects.filter(pk=match.pk).update(waiting_for=(user, other)[number % 2])
    client.force_login(user)
    return client


def timed(client):
    began = time.perf_counter()
    assert client.get("/").status_code == 200
    return 1000 * (time.perf_counter() - began)


if __name__ == "__main__":
    with history.database():
        clients = [player_with(FEW), player_with(MANY)]
        few, many = map(median, zip(*[[timed(each) for each in clients] for _ in range(40)], strict=True))
    print(f"Home with {MANY} matches: {many / few:.2f} × ({many:.1f} ms against {few:.1f} ms with {FEW})")
    sys.exit(many > LIMIT * few)
