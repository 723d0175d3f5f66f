import json

import pytest

from accounts import blocks
from accounts.models import User
from games.live import presence, stamps
from tests.support.matches import start_match


@pytest.fixture
def match(alice, bob):
    return start_match("otrixx", [alice, bob])


def look(match, user, page="page"):
    return presence.report_looking(match.pk, user.pk, page)


def test_opponents_see_each_other_come_and_go(match, alice, bob, pushes, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        assert look(match, alice) == []
        assert look(match, bob) == [match.colour_of(alice)]
        assert look(match, alice) == [match.colour_of(bob)]
        presence.report_leaving(match.pk, bob.pk, "page")
        assert look(match, alice) == []
    assert pushes == [{"type": "signal", "name": "presence", "topics": [f"user.{alice.pk}"]}] * 2


def test_a_spectator_learns_nothing(match, alice, carol):
    look(match, alice)
    assert look(match, carol) == [] and presence.last_report(match.pk, carol.pk) is None


@pytest.mark.parametrize("how", ["hides", "blocks", "is blocked"])
def test_hiding_and_blocks_leave_no_sign(match, alice, bob, pushes, django_capture_on_commit_callbacks, how):
    if how == "hides":
        User.objects.filter(pk=bob.pk).update(hide_presence=True)
    else:
        blocks.block(*((bob, alice) if how == "blocks" else (alice, bob)))
    with django_capture_on_commit_callbacks(execute=True):
        look(match, alice), look(match, bob)
        assert look(match, alice) == []
    assert pushes == []
    assert presence.last_report(match.pk, bob.pk)  # So they are still spared alerts.


def test_the_old_page_closing_after_a_reload_changes_nothing(match, alice, bob):
    look(match, bob, "old"), look(match, bob, "new")
    presence.report_leaving(match.pk, bob.pk, "old")
    assert look(match, alice) == [match.colour_of(bob)]


def test_a_page_without_a_socket_reports_by_polling(match, alice, bob, client_for):
    def poll(user, looking):
        query = {"stamp": stamps.stamp_for(user), "match": match.pk, "looking": looking}
        return json.loads(client_for(user).get("/poll/", query).json()[-1]).get("present")

    poll(bob, "true")
    assert poll(alice, "true") == [match.colour_of(bob)]
    poll(bob, "false")
    assert poll(alice, "true") == []
