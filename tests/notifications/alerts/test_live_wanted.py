"""The alert that someone wants a live match."""

from dataclasses import replace

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts import blocks
from accounts.models import User
from games.models import Terms
from games.notifications import live_wanted
from games.services import lobby

LIVE = Terms("otrixx", clock="5+10")
TEXT = "bob is waiting to play Otrixx live."


@pytest.fixture
def alerts(alice, hook, clock, deliver):
    """What alice, who asked for them, is sent."""
    hook(alice)
    User.objects.filter(pk=alice.pk).update(live_alerts=True)

    def run(meanwhile=lambda: None):
        clock.advance(seconds=11)
        live_wanted.queue_alerts()
        meanwhile()
        return [request.body.decode() for request in deliver()]

    return run


def test_it_comes_at_most_once_in_three_hours(clock, bob, alerts):
    for minutes, expected in (0, [TEXT]), (0, []), (175, []), (5, [TEXT]):
        clock.advance(minutes=minutes)
        lobby.open_table(bob, LIVE)
        assert alerts() == expected


@pytest.mark.parametrize("terms", [replace(LIVE, private=True), Terms("otrixx")])
def test_only_a_public_live_table_counts(bob, alerts, terms):
    lobby.open_table(bob, terms)
    assert alerts() == []


@pytest.mark.parametrize("case", ["not asked", "blocked", "waiting too", "quiet hours"])
def test_it_spares_those_who_would_not_play(alice, bob, alerts, case):
    row, hour = User.objects.filter(pk=alice.pk), timezone.now().hour
    {
        "not asked": lambda: row.update(live_alerts=False),
        "blocked": lambda: blocks.block(bob, alice),
        "waiting too": lambda: lobby.open_table(alice, replace(LIVE, game="ditic")),
        "quiet hours": lambda: row.update(quiet_from=hour, quiet_until=(hour + 2) % 24),
    }[case]()
    lobby.open_table(bob, LIVE)
    assert alerts() == [] and row.get().live_alerted_at is None


def test_it_is_dropped_once_the_table_is_full(bob, carol, alerts):
    table = lobby.open_table(bob, LIVE)
    assert alerts(lambda: lobby.join(table.pk, carol)) == []


def test_it_is_asked_for_in_the_settings(client_for, alice):
    assert 'name="live_alerts"' in client_for(alice).get(reverse("alerts")).text
    client_for(alice).post(reverse("alerts"), {"live_alerts": "on", "mail": alice.mail})
    assert User.objects.get().live_alerts
