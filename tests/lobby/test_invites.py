from urllib.parse import parse_qs, urlsplit

import pytest
from django.test import Client
from django.urls import reverse

from accounts import blocks
from accounts.models import User
from games.models import Status, Terms
from games.services import lobby
from tests.support.matches import fresh
from tests.support.people import PASSWORD, make_user

pytestmark = pytest.mark.standalone


@pytest.fixture
def table(alice):
    return lobby.open_table(alice, Terms("otrixx", 3, private=True))


@pytest.fixture
def link(table):
    return reverse("invite", args=[table.invite])


def names(table):
    return [seat.name for seat in fresh(table).seating]


def back_to(response):
    return parse_qs(urlsplit(response.url).query)["next"][0]


def sign_up(client, back):
    form = {"username": "Zoé", "password1": PASSWORD, "password2": PASSWORD, "next": back}
    return client.post(reverse("account_signup"), form, follow=True)


def log_in(client, back):
    return client.post(
        reverse("account_login"), {"login": "bob", "password": PASSWORD, "next": back}, follow=True
    )


def test_fetching_the_link_seats_nobody(client, client_for, bob, table, link):
    for browser in (client, client_for(bob)):
        assert browser.head(link).status_code == 200
        assert "Play Otrixx with alice" in browser.get(link).text
        browser.get(link)
    assert names(table) == ["alice"]


def test_a_form_on_another_site_seats_nobody(bob, table, link):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(bob)
    assert browser.post(link).status_code == 403
    assert names(table) == ["alice"]


def test_a_player_sits_with_one_click(client_for, bob, table, link):
    assert client_for(bob).post(link).url == table.get_absolute_url()
    assert names(table) == ["alice", "bob"]
    assert client_for(bob).get(link).url == table.get_absolute_url()


@pytest.mark.parametrize("as_guest", [False, True])
def test_a_newcomer_lands_in_the_seat_they_chose(client, table, link, as_guest):
    if as_guest:
        client.force_login(make_user("guest:1", kind=User.Kind.GUEST))
    asked = client.post(link, {"colour": "G", "word": "my-word"})
    assert asked.url.startswith(reverse("account_signup"))
    assert names(table) == ["alice"]
    assert sign_up(client, back_to(asked)).request["PATH_INFO"] == table.get_absolute_url()
    seat = fresh(table).seat("G")
    assert (seat.name, seat.word) == ("Zoé", "my-word")


def test_signing_up_from_the_header_of_the_invitation_seats_too(client, table, link):
    sign_up(client, link)
    assert names(table) == ["alice", "Zoé"]


def test_having_seen_the_link_before_signing_up_is_not_enough(client, table, link):
    client.get(link)
    sign_up(client, "/")
    client.get(link)
    assert names(table) == ["alice"]


def test_logging_in_seats_only_someone_who_asked_for_the_seat(bob, table, link):
    log_in(Client(), link)
    assert names(table) == ["alice"]
    asking = Client()
    log_in(asking, back_to(asking.post(link, {"log_in": ""})))
    assert names(table) == ["alice", "bob"]


def test_asking_counts_once_and_for_one_table(client, alice, table, link):
    other = lobby.open_table(alice, Terms("ditic", private=True))
    sign_up(client, back_to(client.post(link)))
    client.post(reverse("table_leave", args=[table.pk]))
    client.get(link)
    client.get(reverse("invite", args=[other.invite]))
    assert names(table) == names(other) == ["alice"]


def test_asking_lapses(clock, client, bob, table, link):
    client.post(link)
    clock.advance(hours=2)
    log_in(client, link)
    assert names(table) == ["alice"]


def test_a_blocked_player_is_refused(client_for, alice, bob, table, link):
    blocks.block(alice, bob)
    assert "cannot be joined" in client_for(bob).post(link, follow=True).text
    assert names(table) == ["alice"]


def test_a_table_that_filled_meanwhile_says_so_and_names_nobody(client, bob, carol, table, link):
    asked = client.post(link)
    for user in (bob, carol):
        lobby.join(table.pk, user, invite=table.invite)
    page = sign_up(client, back_to(asked)).text
    assert "This table is full" in page
    assert "carol" not in page
    assert fresh(table).status == Status.ACTIVE


def test_a_closed_table_and_a_wrong_link_say_so(client, alice, table, link):
    lobby.cancel(table.pk, alice)
    assert "This table is closed" in client.get(link).text
    wrong = client.get(reverse("invite", args=["x" * 500]))
    assert wrong.status_code == 404
    assert "does not work" in wrong.text


def test_only_those_seated_are_shown_a_private_link(client_for, alice, bob, table, link):
    assert link in client_for(alice).get(table.get_absolute_url()).text
    assert client_for(bob).get(table.get_absolute_url()).status_code == 404
    admin = client_for(make_user("erin", is_superuser=True)).get(table.get_absolute_url())
    assert admin.status_code == 200
    assert table.invite not in admin.text
