"""A second sanction never ends the first by accident."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import FOR_GOOD
from config.refusals import Conflict
from games.moderation import players
from games.moderation.models import AuditEntry
from tests.support.moderation import REASON, page_of

DAY = 24 * 60

pytestmark = pytest.mark.parametrize(
    ("name", "field"), [("suspend", "suspended_until"), ("mute", "muted_until")]
)


def until(player, field):
    player.refresh_from_db()
    return getattr(player, field)


def test_a_shorter_one_is_refused_and_the_form_shows_the_current_one(
    act, moderator_client, mona, alice, name, field
):
    assert "Shorten it" not in moderator_client.get(page_of(alice, name)).text
    act(alice, name, minutes=0)
    assert "already under this sanction: For good" in moderator_client.get(page_of(alice, name)).text

    refused = act(alice, name, minutes=DAY)
    assert (refused.status_code, REASON in refused.text) == (409, True)
    with pytest.raises(Conflict):
        getattr(players, name)(mona, alice, REASON, timedelta(days=1))
    assert (until(alice, field), AuditEntry.objects.count()) == (FOR_GOOD, 1)


@pytest.mark.standalone
def test_shortening_is_deliberate_and_logged(act, moderator_client, clock, alice, name, field):
    act(alice, name, minutes=0)
    act(alice, name, minutes=DAY, shorten="on")
    assert until(alice, field) == timezone.now() + timedelta(days=1)
    assert (
        "Shortened: For good → Until" in moderator_client.get(page_of(AuditEntry.objects.latest("pk"))).text
    )


@pytest.mark.standalone
def test_a_longer_one_needs_no_tick(act, moderator_client, alice, name, field):
    act(alice, name, minutes=DAY)
    act(alice, name, minutes=0)
    assert until(alice, field) == FOR_GOOD
    assert "Shortened" not in moderator_client.get(page_of(alice)).text
