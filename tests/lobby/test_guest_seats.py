"""Taking a seat with only a name."""

from functools import partial

import pytest
from django.db import DatabaseError
from django.test import Client
from django.urls import reverse

from accounts import blocks
from accounts.models import User
from config.models import SiteSettings
from games.chat.access import chat_for
from games.models import Match, Status, Terms
from games.moderation import access, players
from games.moderation.models import Report
from games.personal_data.old_guests import delete_guest
from games.services import guests, leaving, lobby
from tests.support.matches import fresh, play_one, play_opening, start_match
from tests.support.moderation import make_moderator, make_superuser
from tests.support.races import race
from tests.support.refusals import refused

CASUAL = Terms("otrixx", rated=False, private=True)


def link(table):
    return reverse("invite", args=[table.invite])


def names(table):
    return [seat.name for seat in fresh(table).seating]


def the_guest():
    return User.objects.get(kind=User.Kind.GUEST)


@pytest.fixture
def match(client, alice):
    """Between alice and Mamie, whose browser is `client`."""
    table = lobby.open_table(alice, CASUAL)
    assert client.post(link(table), {"name": "Mamie"}).url == table.get_absolute_url()
    return fresh(table)


def test_a_name_is_enough_to_play_and_to_come_back(client, match):
    assert (match.status, names(match)) == (Status.ACTIVE, ["alice", "Mamie (guest)"])
    assert client.get(link(match)).url == match.get_absolute_url()
    assert f'href="{match.get_absolute_url()}"' in client.get("/").text
    assert Client().get(match.get_absolute_url()).status_code == 404


def test_an_invitation_and_its_match_show_no_rating_and_no_fingerprint(client, alice):
    table = lobby.open_table(alice, CASUAL)
    invitation = client.get(link(table)).text
    assert "fingerprint" not in invitation and f'data-seed-hash="{table.seed_hash}"' in invitation
    assert "1500?" not in invitation + client.post(link(table), {"name": "Mamie"}, follow=True).text


@pytest.mark.parametrize("name", ["Tante Éléonore", "小明 🩷", "<b>alice</b>", "Bob #2"])
def test_a_name_is_kept_as_typed_and_stays_text(client, client_for, alice, name):
    table = lobby.open_table(alice, CASUAL)
    client.post(link(table), {"name": f" {name}\n"})
    assert names(table)[1] == f"{name} (guest)"
    assert "<b>alice" not in client_for(alice).get(table.get_absolute_url()).text


@pytest.mark.parametrize(
    ("name", "words"), [("", "Type what"), ("\u200b \0", "Type what"), ("x" * 21, "at most 20 characters")]
)
def test_a_bad_name_says_why_and_leaves_no_guest(client, alice, name, words):
    page = client.post(link(lobby.open_table(alice, CASUAL)), {"name": name})
    assert words in page.text and page.status_code == 422
    assert list(User.objects.all()) == [alice]


def test_a_taken_colour_keeps_the_typed_name(client, alice):
    table = lobby.open_table(alice, Terms("otrixx", 3, rated=False), colour="W")
    page = client.post(link(table), {"name": "Mamie", "colour": "W"}).text
    assert "taken that colour" in page and 'value="Mamie"' in page
    assert list(User.objects.all()) == [alice]


@pytest.mark.parametrize("is_rated", [True, False])
def test_a_rated_table_or_a_site_without_guests_needs_an_account(client, client_for, alice, is_rated):
    SiteSettings(guests_enabled=is_rated).save()
    table = lobby.open_table(alice, Terms("otrixx", rated=is_rated, private=True))
    assert 'name="name"' not in client.get(link(table)).text
    assert "after signing up" in client_for(alice).get(table.get_absolute_url()).text
    assert client.post(link(table), {"name": "Mamie"}).status_code == 403
    assert list(User.objects.all()) == [alice]


def test_a_public_table_does_not_give_its_link_away(client, match, bob):
    table = lobby.open_table(bob, Terms("otrixx", rated=False))
    for browser in client, Client():
        assert table.invite not in browser.get(table.get_absolute_url()).text + browser.get("/lobby/").text
        assert browser.post(reverse("table_join", args=[table.pk]), {"name": "X"}).url.startswith(
            "/accounts/"
        )
    with refused("guest"):
        lobby.join(table.pk, the_guest())


def test_a_guest_is_warned_at_a_public_table_and_can_change_their_name(client, match, bob):
    table = lobby.open_table(bob, Terms("otrixx", rated=False))
    page = client.get(link(table)).text
    assert 'value="Mamie"' in page and "Everyone can see it" in page
    client.post(link(table), {"name": "M."})
    assert names(table) == ["bob", "M. (guest)"]


def test_a_guest_of_the_computer_keeps_those_matches(client, alice):
    client.post(reverse("play_computer"), {"game": "otrixx"})
    client.post(link(lobby.open_table(alice, CASUAL)), {"name": "Mamie"})
    assert (the_guest().first_name, the_guest().seats.count()) == ("Mamie", 2)


def test_signing_up_keeps_the_seat(client, match, sign_up):
    assert "Sign up to keep them" in client.get("/").text
    sign_up("Josette")
    assert names(match) == ["alice", "Josette"]


def test_logging_in_moves_the_seat_and_the_turn(client, match, alice, bob, log_in):
    while fresh(match).waiting_for == alice:
        play_one(fresh(match))
    log_in("bob")
    assert (names(match), fresh(match).waiting_for, fresh(match).host) == (["alice", "bob"], bob, alice)


@pytest.mark.parametrize("account", ["alice", "bob"])
def test_logging_in_gives_no_second_seat_and_passes_no_block(client, match, alice, bob, log_in, account):
    blocks.block(alice, bob)
    assert "could not be moved" in log_in(account, follow=True).text
    assert names(match) == ["alice", "Mamie (guest)"]


def test_a_guest_accepts_a_rematch(client, match, alice):
    leaving.resign(play_opening(match).pk, alice)
    offer = lobby.rematch(match.pk, alice)
    assert "offers you a rematch" in client.get(reverse("notices")).text
    client.post(reverse("table_join", args=[offer.pk]))
    assert fresh(offer).status == Status.ACTIVE


def test_a_guest_offers_a_rematch_but_not_for_ever(match, alice):
    leaving.resign(play_opening(match).pk, alice)
    for _ in range(2):
        lobby.leave(lobby.rematch(match.pk, the_guest()).pk, alice)
    with refused("offered_enough"):
        lobby.rematch(match.pk, the_guest())
    assert Match.objects.count() == 3


def test_suspending_a_guest_hides_their_name(client, match):
    players.suspend(make_moderator(), the_guest(), "A rude name.", None)
    assert names(match) == ["alice", "Guest"]
    assert client.get(match.get_absolute_url()).status_code == 404


def test_a_guest_gets_no_rights(match):
    with refused("no_account"):
        access.check_role_change(make_superuser(), the_guest())


def test_a_guest_opens_their_own_settings_and_no_others(client, match):
    for name in "alerts", "other_device", "personal_data", "notices":
        assert client.get(reverse(name)).status_code == 200
    for name in (
        "table_new",
        "challenge",
        "settings",
        "api_tokens",
        "alerts_add_webhook",
        "groups",
        "passkeys",
    ):
        assert client.get(reverse(name)).url.startswith(reverse("account_signup"))


def test_a_guest_downloads_and_deletes_their_data(client, match):
    play_opening(match)
    assert client.get(reverse("download_data")).json()["account"]["first_name"] == "Mamie"
    assert client.post(reverse("delete_account")).url == "/"
    assert (names(match), fresh(match).status) == (["alice", "Deleted account"], Status.FINISHED)
    assert chat_for(fresh(match), match.host) is None


def test_a_guest_plays_on_in_another_browser(client, match):
    other = Client()
    other.post(reverse("play_computer"), {"game": "ditic"})
    other.post(client.post(reverse("other_device")).context["link"])
    assert other.get(match.get_absolute_url()).status_code == 200
    assert User.objects.get(first_name="Mamie").seats.count() == 2


def test_a_guest_without_a_name_takes_the_name_with_the_matches(client, match):
    other = Client()
    other.post(reverse("play_computer"), {"game": "ditic"})
    client.post(other.post(reverse("other_device")).context["link"])
    assert names(match) == ["alice", "Mamie (guest)"]
    assert [each.get(match.get_absolute_url()).status_code for each in (client, other)] == [200, 200]


def test_a_host_who_logs_in_over_their_own_guest_frees_that_seat(client, alice, log_in):
    table = lobby.open_table(alice, Terms("otrixx", 3, rated=False))
    client.post(link(table), {"name": "Mamie"})
    log_in("alice")
    assert names(table) == ["alice"]


def test_a_guest_can_report_a_name(client, match):
    client.post(f"{reverse('report')}?match={match.pk}", {"topic": "name"})
    assert Report.objects.get().reporter == the_guest()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("logs_in", [True, False])
def test_a_guest_can_go_just_as_their_opponent_resigns(alice, bob, logs_in):
    for number in range(4):
        guest = User.objects.create_user(f"guest:{number}", kind=User.Kind.GUEST, first_name="Mamie")
        match = play_opening(start_match("otrixx", [alice, guest], rated=False))
        go = partial(guests.hand_over_matches, guest, bob) if logs_in else partial(delete_guest, guest.pk)
        outcomes = race(partial(leaving.resign, match.pk, alice), go)
        assert not [each for each in outcomes if isinstance(each, DatabaseError)]
        assert names(match)[1] == ("bob" if logs_in else "Deleted account")
