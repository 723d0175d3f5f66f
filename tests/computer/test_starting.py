import pytest
from django.urls import reverse

from accounts import guests
from accounts.models import User
from config.models import SiteSettings
from games.models import Clock, Match, Status
from tests.support.people import PASSWORD

pytestmark = pytest.mark.django_db


def start(client, **data):
    return client.post(reverse("play_computer"), {"game": "ditic", "level": "5", **data})


def switch_guests_off():
    site = SiteSettings.load()
    site.guests_enabled = False
    site.save()


def test_a_visitor_plays_at_once_and_keeps_the_match_on_signing_up(client):
    response = start(client, word="my-word")
    match = Match.objects.get()
    assert response.url == match.get_absolute_url()
    assert (match.status, match.rated, match.clock, match.private) == (Status.ACTIVE, False, Clock.NONE, True)
    guest, computer = match.seating
    assert (guest.user.is_guest, guest.word, computer.bot) == (True, "my-word", "5")

    client.post(reverse("account_signup"), {"username": "zoe", "password1": PASSWORD, "password2": PASSWORD})
    assert Match.objects.get().seating[0].name == "zoe"
    assert client.get(response.url).status_code == 200


def test_a_guests_second_match_makes_no_second_guest(client):
    start(client)
    start(client, game="otrixx")
    assert User.objects.get().seats.count() == 2


def test_a_member_chooses_the_number_of_opponents(client_for, alice):
    start(client_for(alice), level="8", players="4")
    match = Match.objects.get()
    assert [seat.bot or seat.user for seat in match.seating] == [alice, "8", "8", "8"]
    assert not match.private


@pytest.mark.parametrize(
    "bad", [{"game": "chess"}, {"game": ""}, {"level": "\0"}, {"players": "5"}, {"players": "9" * 5000}]
)
def test_bad_terms_make_neither_guest_nor_match(client, bad):
    response = start(client, **bad)
    assert (response.status_code, "does not exist" in response.text) == (422, True)
    assert not User.objects.exists()


def test_looking_makes_no_guest(client):
    assert 'value="otrixx"' in client.get(reverse("play_computer")).text
    assert not User.objects.exists()


def test_guests_can_be_switched_off(client, client_for, alice):
    switch_guests_off()
    assert 'value="otrixx"' not in client.get(reverse("play_computer")).text
    response = start(client)
    assert (response.status_code, "You need an account" in response.text) == (403, True)
    assert start(client_for(alice)).status_code == 302
    assert User.objects.get() == alice


def test_new_guests_are_rate_limited(client, monkeypatch):
    monkeypatch.setattr(guests, "MAX_GUESTS_PER_HOUR", 1)
    start(client)
    client.cookies.clear()
    response = start(client)
    assert (response.status_code, int(response["Retry-After"]) > 0) == (429, True)
    assert User.objects.count() == 1
