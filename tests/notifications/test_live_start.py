"""A live match's clock runs at once, so its players hear of it on whatever page they are."""

from games.live import presence
from games.models import Clock, Terms
from games.notifications.models import OutboxItem
from games.services import arrivals, leaving, lobby
from tests.support.moderation import notices_of

STARTED = "Your live match has started"


def accepted(host, guest, clock):
    return lobby.join(lobby.challenge(host, Terms("otrixx", clock=clock), [guest.username]).pk, guest)


def test_every_page_leads_to_the_match_until_its_player_comes(client_for, marie, bob):
    match, client = accepted(marie, bob, Clock.FAST), client_for(marie)
    client.get("/notices/")
    for page in client.get("/leaderboard/", follow=True), client.post("/notices/count/"):
        assert STARTED in page.text and f'href="{match.get_absolute_url()}"' in page.text
    assert not OutboxItem.objects.exists()

    assert STARTED not in client.get(match.get_absolute_url()).text
    presence.report_looking(match.pk, marie.pk, "page")
    arrivals.check_all()
    assert STARTED not in client.get("/").text


def test_the_call_goes_when_the_match_ends(client_for, alice, bob):
    leaving.resign(accepted(alice, bob, Clock.FAST).pk, bob)
    assert STARTED not in client_for(alice).get("/").text


def test_a_slow_match_or_one_against_the_computer_makes_no_call(alice, bob):
    accepted(alice, bob, Clock.DAY)
    lobby.open_table(alice, Terms("otrixx", clock=Clock.FAST), bots=["1"])
    assert notices_of(alice) == []
