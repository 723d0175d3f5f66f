import pytest
from django.db import connection

from games.models import Match, Status
from games.models.filters import match_ids_of, of_game
from tests.support import query_plans
from tests.support.matches import start_match

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL keeps statistics")


def test_a_query_that_reads_too_many_matches_is_caught_and_the_filters_avoid_it(alice, bob, carol):
    own = start_match("otrixx", [alice, bob])
    start_match("ditic", [bob, carol])
    running = Match.objects.filter(status=Status.ACTIVE).order_by("-pk")

    assert list(running.filter(pk__in=match_ids_of(alice.pk))) == [own]
    assert list(running.filter(of_game("otrixx"))) == [own]
    assert not query_plans.too_wide

    assert list(running.filter(seats__user=alice)) == list(running.filter(game="otrixx")) == [own]
    assert len(query_plans.too_wide) == 2
    query_plans.too_wide.clear()
