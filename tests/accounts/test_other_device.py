import logging
import re

import pytest
from allauth.mfa.totp.internal.auth import TOTP
from django.contrib import auth
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts import device_links
from accounts.models import FOR_GOOD, DeviceLink, User
from config import logs
from config.refusals import Forbidden, NotFound
from tests.support.people import PASSWORD, make_user
from tests.support.races import race

PAGE = "/accounts/other-device/"


def link_from(client):
    return re.search(r'id="link" value="http://testserver([^"]+)', client.post(PAGE).text)[1]


def account_of(client):
    return int(client.session.get(auth.SESSION_KEY, 0))


@pytest.fixture
def laptop(alice, client_for):
    return client_for(alice)


def test_opening_shows_whose_it_is_and_only_the_button_logs_in_once(laptop, client, signed_in):
    link = link_from(laptop)
    assert "Log in as alice?" in client.get(link).text
    assert not signed_in(client)
    assert client.post(link).url == "/"
    assert (signed_in(client), signed_in(laptop)) == (True, True)
    assert Client().post(link).status_code == 404


def test_the_token_is_neither_stored_nor_logged(laptop):
    link = link_from(laptop)
    token = link.split("/")[-2]
    assert token not in str([*DeviceLink.objects.values(), dict(laptop.session.items())])
    assert token not in logs.Formatter().format(logging.makeLogRecord({"msg": f"Error: {link}"}))


def test_it_lasts_two_minutes(laptop, client, clock):
    link = link_from(laptop)
    clock.advance(seconds=119)
    assert client.get(link).status_code == 200
    clock.advance(seconds=1)
    assert "is too old" in client.post(link).text


NEW = {"oldpassword": PASSWORD, "password1": "another long one", "password2": "another long one"}
ENDINGS = {
    "log-out": lambda laptop: laptop.post("/accounts/logout/"),
    "expiry": lambda laptop: Session.objects.update(expire_date=timezone.now()),
    "password changed here": lambda laptop: laptop.post("/accounts/password/change/", NEW),
    "password changed elsewhere": lambda laptop: User.objects.update(password="another hash"),
    "sessions ended": lambda laptop: User.objects.get().end_sessions(),
    "suspension": lambda laptop: User.objects.update(suspended_until=FOR_GOOD),
    "became a child's": lambda laptop: User.objects.update(kind="child"),
    "newer link": link_from,
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_what_ends_a_link(laptop, client, ending):
    link = link_from(laptop)
    ENDINGS[ending](laptop)
    assert client.post(link).status_code == 404
    assert not account_of(client)


@pytest.mark.django_db(transaction=True)
def test_only_one_of_several_at_once_gets_in(laptop, alice):
    token = link_from(laptop).split("/")[-2]
    results = race(*[lambda: device_links.use(token)] * 4)
    assert results.count(alice) == 1
    assert sum(isinstance(result, NotFound) for result in results) == 3


def test_making_links_is_limited(laptop, clock):
    assert [laptop.post(PAGE).status_code for _ in range(11)] == [200] * 10 + [429]


def test_the_new_session_is_not_reauthenticated(laptop, client):
    laptop.post("/accounts/reauthenticate/", {"password": PASSWORD})
    client.post(link_from(laptop))
    assert laptop.get("/settings/passkeys/add/").status_code == 200
    assert client.get("/settings/passkeys/add/").url.startswith("/accounts/reauthenticate/")


def test_two_factor_asks_for_its_code(laptop, alice, client):
    TOTP.activate(alice, "AAAAAAAA")
    assert client.post(link_from(laptop)).url == "/accounts/2fa/authenticate/"
    assert not account_of(client)


def test_a_child_gets_no_link(db, client_for):
    child = make_user("child:1", kind=User.Kind.CHILD)
    client = client_for(child)
    assert client.post(PAGE).status_code == 403
    with pytest.raises(Forbidden):
        device_links.create(child, client.session.session_key)


def test_a_guest_moves_to_another_browser(db, client, client_for):
    guest = User.objects.create_user("guest:1", kind=User.Kind.GUEST, first_name="Mamie")
    link = link_from(client_for(guest))
    assert "as the guest Mamie?" in client.get(link).text
    assert "guest:1" not in client.post(link, follow=True).text
    assert account_of(client) == guest.pk


def test_it_replaces_the_player_who_was_logged_in(laptop, alice, bob, client_for):
    link, tablet = link_from(laptop), client_for(bob)
    assert "This logs bob out" in tablet.get(link).text
    tablet.post(link)
    assert account_of(tablet) == alice.pk


def test_a_guest_who_opens_it_brings_their_matches(laptop, alice, client):
    client.post("/computer/", {"game": "otrixx", "level": "1"})
    client.post(link_from(laptop))
    assert alice.seats.count() == 1


def test_the_browser_that_made_it_does_not_use_it_up(laptop, client, signed_in):
    link = link_from(laptop)
    laptop.post(link)
    client.post(link)
    assert signed_in(client)
