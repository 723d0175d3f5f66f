"""A form pressed twice has one effect, and both replies lead to it."""

import copy
import re

import pytest
from django.conf import settings
from django.core.cache import cache
from django.test import Client

from accounts.models import ApiToken, User
from config.forms import once
from games.chat.models import Message
from games.models import Match, Seat, Terms
from games.moderation.models import Report
from games.services import lobby
from tests.support.forms import form_on
from tests.support.matches import start_match
from tests.support.people import PASSWORD
from tests.support.races import race

TABLE = {"game": "otrixx", "players": 2}
COMPUTER = {"game": "otrixx", "level": "1"}


def browser(user=None):
    client = Client(enforce_csrf_checks=True)
    if user:
        client.force_login(user)
    return client


def same_browser(client):
    """The same browser, before the reply to its first press has come."""
    other = browser()
    other.cookies = copy.deepcopy(client.cookies)
    return other


@pytest.mark.parametrize(
    ("page", "action", "typed", "model"),
    [
        ("/tables/new/", None, TABLE, Match),
        ("/tables/new/", None, {**TABLE, "bots": "1"}, Match),
        ("/challenge/", None, {"game": "ditic", "opponents": "bob"}, Match),
        ("/computer/", None, COMPUTER, Match),
        ("/matches/{match}/chat/", None, {"text": "Hello"}, Message),
        ("/matches/{table}/", "/tables/{table}/bots/", {"level": "1"}, Seat),
        ("/report/?player=bob", None, {"topic": "abuse"}, Report),
        ("/settings/tokens/", None, {"name": "Mine"}, ApiToken),
    ],
)
def test_two_presses_at_once_make_one_thing(transactional_db, alice, bob, page, action, typed, model):
    ids = {
        "match": start_match("otrixx", [alice, bob]).pk,
        "table": lobby.open_table(alice, Terms("otrixx", 4, rated=False)).pk,
    }
    client, before = browser(alice), model.objects.count()
    form = form_on(client, page.format(**ids), action and action.format(**ids))

    first, second = race(
        lambda: form.send(same_browser(client), **typed, word="one"),
        lambda: form.send(same_browser(client), **typed, word="two"),
    )

    assert model.objects.count() == before + 1
    assert (first.get("Location"), first.content) == (second.get("Location"), second.content)


def test_pressing_play_twice_while_someone_waits_opens_no_second_table(alice, bob):
    client = browser(alice)
    form = form_on(client, "/lobby/", "/play/")
    table = lobby.quick_play(bob, Terms(form.fields["game"], clock="5+10"))

    assert [form.send(client, clock="5+10").url for _ in range(2)] == [table.get_absolute_url()] * 2
    assert form_on(client, "/lobby/", "/play/").send(client, clock="5+10").url == table.get_absolute_url()
    assert Match.objects.count() == 1


def test_joining_again_from_a_second_tab_is_no_error(alice, bob):
    table, client = lobby.open_table(bob, Terms("otrixx")), browser(alice)
    tabs = [form_on(client, table.get_absolute_url(), f"/tables/{table.pk}/join/") for _ in range(2)]

    assert [form.send(client).url for form in tabs] == [table.get_absolute_url()] * 2
    assert "already" not in client.get(table.get_absolute_url()).text


def test_a_visitor_reaches_the_match_by_a_second_press_by_going_back_or_from_a_second_tab(db):
    client = browser()
    form, other_tab = (form_on(client, "/", "/computer/") for _ in range(2))

    first = form.send(same_browser(client), **COMPUTER)
    assert [form.send(client, **COMPUTER).url for _ in range(2)] == [first.url] * 2
    assert client.get(first.url).status_code == 200
    assert client.get(other_tab.send(client, **COMPUTER).url).status_code == 200
    assert (User.objects.count(), Match.objects.count()) == (1, 2)


def test_signing_up_and_changing_a_password_twice_leave_the_browser_logged_in(db, signed_in):
    client, new = browser(), "a purple token on e5"
    for page, typed in (
        ("/accounts/signup/", {"username": "zoe", "password1": PASSWORD, "password2": PASSWORD}),
        ("/accounts/password/change/", {"oldpassword": PASSWORD, "password1": new, "password2": new}),
    ):
        form = form_on(client, page)
        form.send(same_browser(client), **typed)
        assert form.send(client, **typed).status_code == 302
        assert signed_in(client)


@pytest.mark.parametrize("between", ["another form", "a move", "time"])
def test_the_same_form_counts_again_after(alice, clock, between):
    client = browser(alice)
    form = form_on(client, "/computer/")
    first = form.send(client, **COMPUTER).url
    if between == "another form":
        form_on(client, "/settings/tokens/").send(client)
    elif between == "a move":
        form_on(client, first, f"{first}leave/").send(client, wish="resign")
    else:
        clock.advance(seconds=once.REPLY_CACHE_SECONDS + 1)

    assert form.send(client, **COMPUTER).url != first


def test_a_form_whose_reply_was_lost_counts_once_for_longer(alice, clock):
    client = browser(alice)
    form = form_on(client, "/computer/")
    first = form.send(client, **COMPUTER).url
    clock.advance(minutes=50)
    assert form.send(client, **COMPUTER, unanswered="on").url == first


def test_a_refused_form_can_be_tried_again(alice):
    client = browser()
    form, typed = form_on(client, "/accounts/login/"), {"login": "alice", "password": "not yet this"}
    assert form.send(client, **typed).status_code == 200
    alice.set_password(typed["password"])
    alice.save()
    assert form.send(client, **typed).status_code == 302


def test_a_kept_reply_is_for_that_browser_alone_and_unreadable_in_the_cache(alice):
    client = browser(alice)
    form = form_on(client, "/settings/tokens/")
    reply = form.send(client)
    token = re.search(r"tessera_[\w-]{30,}", reply.text)[0]

    assert token.encode() not in cache.get(once._cache_key(reply.wsgi_request.COOKIES))
    stranger = browser()
    stranger.cookies[settings.CSRF_COOKIE_NAME] = "a" * 32
    assert form.send(stranger).status_code == 403
    form_on(client, "/", "/accounts/logout/").send(client)
    assert form.send(client).url.startswith("/accounts/login/")
