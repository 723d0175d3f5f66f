"""After a rollback, a match under rules that this release lacks says so, and nothing else is affected."""

import pytest

from games.models import Match
from tests.access.route_access import ENDPOINTS

pytestmark = pytest.mark.standalone


def test_no_address_fails(world):
    Match.objects.update(rules_version=99)
    failed = []
    for endpoint in ENDPOINTS:
        with world.visit(endpoint.first_allowed("player", "superuser") or "player"):
            if world.send_to(endpoint).status_code >= 500:
                failed.append(str(endpoint))
    assert failed == []


def test_that_match_alone_says_so(world):
    Match.objects.filter(pk=world.public.pk).update(rules_version=99)
    with world.visit("player"):
        for path in "/matches/{}/", "/matches/{}/replay/", "/api/v1/matches/{}":
            assert "newer version of Tessera" in world.send("GET", path.format(world.public.pk)).text
            assert world.send("GET", path.format(world.private.pk)).status_code == 200
        assert world.public.get_absolute_url() in world.send("GET", "/").text
