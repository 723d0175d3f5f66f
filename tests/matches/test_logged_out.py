"""Whoever is not logged in can do so, and then arrives where they were going."""

import html
import re

import pytest

from accounts.models import User
from games.models import Match, Terms
from games.services import lobby
from tests.support.matches import start_match
from tests.support.people import PASSWORD

BROWSER = {"Accept": "text/html,*/*;q=0.8"}


def log_in(client, address, name):
    return client.post(address, {"login": name, "password": PASSWORD}, follow=True)


def link(page, text):
    return html.unescape(re.search(rf'href="([^"]+)">{text}<', page.text)[1])


@pytest.mark.parametrize("page", ["", "replay/?at=1", "chat/", "dice/"])
def test_a_link_to_a_private_match(client, alice, bob, page):
    address = start_match("otrixx", [alice, bob], private=True).get_absolute_url() + page
    arrived = log_in(client, client.get(address, headers=BROWSER).url, "alice")
    assert (arrived.status_code, arrived.redirect_chain[-1][0]) == (200, address)


def test_an_outsider_who_logs_in_still_finds_nothing(client, alice, bob, carol):
    address = start_match("otrixx", [alice, bob], private=True).get_absolute_url()
    assert client.get("/matches/99/", headers=BROWSER).url == "/accounts/login/?next=/matches/99/"
    assert log_in(client, client.get(address, headers=BROWSER).url, "carol").status_code == 404


def test_a_public_challenge_and_a_public_match(client, alice, bob):
    address = lobby.challenge(bob, Terms("otrixx"), ["alice"]).get_absolute_url()
    assert ">Accept<" in log_in(client, link(client.get(address), "Log in to answer"), "alice").text

    client.logout()
    address = start_match("otrixx", [alice, bob]).get_absolute_url()
    arrived = log_in(client, link(client.get(address), "Log in to play"), "alice")
    assert arrived.redirect_chain[-1][0] == address
    assert "Log in to play" not in arrived.text


def test_a_form_leads_back_to_the_page_that_held_it(client, alice, bob):
    match = start_match("otrixx", [alice, bob])
    page = match.get_absolute_url()
    held = {"Referer": f"http://testserver{page}"}
    refused = client.post(f"{page}act/", {"seq": match.seq}, headers=held)

    assert link(refused, "Log in to play") == f"/accounts/login/?next=%2Fmatches%2F{match.pk}%2F"
    assert client.post("/settings/blocked/bob/block/", headers=held).url == f"/accounts/login/?next={page}"


def test_a_guest_who_logs_in_keeps_their_matches(client, alice):
    address = client.post("/computer/", {"game": "otrixx", "level": "1"}).url
    guest = User.objects.get(kind=User.Kind.GUEST)

    arrived = log_in(client, f"/accounts/login/?next={address}", "alice")

    match = Match.objects.get()
    assert (arrived.status_code, arrived.context["colour"]) == (200, match.seat_of(alice).colour)
    assert guest not in (match.host, match.waiting_for)
    assert not guest.seats.exists()
