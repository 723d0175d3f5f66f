import pytest
from django.db import connection
from django.db.models import F
from django.db.models.functions import Mod

from games.models import Match, Status
from games.services import statistics
from tests.benchmarks import history
from tests.support.matches import start_match
from tests.support.people import make_user

RUNNING = 2000


@pytest.mark.standalone
@pytest.mark.skipif(connection.vendor != "sqlite", reason="counts SQLite's steps")
def test_with_statistics_no_page_reads_every_match_of_a_status_or_a_game(db, client_for):
    history.fill(500, 2 * RUNNING)
    Match.objects.alias(half=Mod(F("pk"), 4)).filter(half__lt=2).update(status=Status.ACTIVE, ended_at=None)
    Match.objects.filter(pk__lt=10).update(status=Status.CANCELLED)
    user = make_user("reader")
    start_match("ditic", [user, "1"])
    client, steps = client_for(user), []
    statistics.analyse()

    def steps_of(path):
        steps.clear()
        connection.connection.set_progress_handler(lambda: steps.append(1), 1)
        assert client.get(path).status_code == 200
        connection.connection.set_progress_handler(None, 1)
        return len(steps)

    pages = ["/", "/lobby/?game=ditic", "/computer/", "/practice/"]
    assert {path: count for path in pages if (count := steps_of(path)) > 2 * RUNNING} == {}
