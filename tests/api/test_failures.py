"""What is not the caller's fault still comes in the one shape."""

import pytest
from django.db.models import QuerySet

from games.models import Match
from tests.support.matches import play_opening, start_match, to_act


@pytest.fixture
def damaged(alice, bob):
    match = play_opening(start_match("otrixx", [alice, bob]))
    Match.objects.update(snapshot={})
    QuerySet.update(match.events.all(), text="nonsense")
    return match


def test_a_match_damaged_beyond_repair_says_so(api, refusal, damaged):
    caller, path = api(to_act(damaged)), f"matches/{damaged.pk}"
    move = caller.post(f"{path}/actions", seq=damaged.seq, action=min(damaged.state.legal()))
    assert [refusal(reply) for reply in (caller.get(path), move)] == [(409, "damaged")] * 2
    assert caller.get("me/matches").json()["count"] == 1
