import re
from datetime import UTC, datetime
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.template.loader import render_to_string
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts import tokens
from accounts.models import FOR_GOOD, ApiToken, User
from games import permissions

CHOICES = {
    "theme": "dark",
    "language": "fr",
    "time_zone": "Asia/Tokyo",
    "confirm": "on",
    "sound": "on",
}
FRENCH = {"Accept-Language": "fr-CA,en;q=0.5"}


def test_preferences_reach_every_device(alice, client_for):
    client_for(alice).post("/settings/", CHOICES)

    assert (
        '<html lang="fr" data-theme="dark" data-sound="on" data-confirm="on">'
        in client_for(alice).get("/terms/").text
    )
    alice.refresh_from_db()
    assert (alice.chat, alice.mail_time_zone) == (False, "Asia/Tokyo")


@pytest.mark.parametrize("field", ["theme", "language", "time_zone"])
def test_a_bad_preference_changes_nothing(alice, client_for, field):
    assert "errorlist" in client_for(alice).post("/settings/", {**CHOICES, field: "../\0"}).text
    assert User.objects.get().theme == "auto"


def test_a_visitor_follows_the_browser_until_they_choose(client, sign_up):
    assert '<html lang="fr"' in client.get("/terms/", headers=FRENCH).text
    assert client.post("/settings/display/", {"language": "en", "next": "/terms/"}).url == "/terms/"
    assert client.post("/settings/display/", {"theme": "dark", "next": "//example.org/"}).url == "/"
    assert '<html lang="en" data-theme="dark"' in client.get("/terms/", headers=FRENCH).text

    sign_up("Zoé")
    assert User.objects.values_list("language", "theme").get() == ("en", "dark")


def test_the_browser_is_remembered_for_mail_with_one_write(alice, client_for):
    client = client_for(alice)
    client.cookies["time_zone"] = "Europe/Paris"
    client.get("/terms/", headers=FRENCH)
    with CaptureQueriesContext(connection) as queries:
        client.get("/terms/", headers=FRENCH)

    assert sum('"accounts_user"' in query["sql"] for query in queries) == 1
    alice.refresh_from_db()
    assert (alice.mail_language, alice.mail_time_zone) == ("fr", "Europe/Paris")


@pytest.mark.parametrize(
    ("chosen", "detected", "day"),
    [("", "Asia/Tokyo", "2 May"), ("America/Lima", "Asia/Tokyo", "1 May"), ("", "../nowhere", "1 May")],
)
def test_times_are_in_the_viewers_zone(alice, client_for, chosen, detected, day):
    User.objects.update(time_zone=chosen)
    ApiToken.objects.create(user=alice, created_at=datetime(2026, 5, 1, 20, tzinfo=UTC))
    client = client_for(alice)
    client.cookies["time_zone"] = detected
    assert f"Made on {day} 2026" in client.get("/settings/tokens/").text


def test_a_block_holds_both_ways_until_its_maker_lifts_it(alice, bob, carol, client_for):
    assert ">bob<" in client_for(alice).post("/settings/blocked/", {"name": "BOB"}, follow=True).text
    client_for(bob).post("/settings/blocked/alice/unblock/")

    assert permissions.kept_from(alice) == {bob.pk}
    assert permissions.kept_from(bob) == {alice.pk}
    assert not permissions.kept_from(carol)
    client_for(alice).post("/settings/blocked/bob/unblock/")
    assert not permissions.kept_from(bob)


@pytest.mark.parametrize(
    ("name", "reason"),
    [("alice", "cannot block yourself"), ("nobody", "No player has"), ("x" * 200, "No player has")],
)
def test_blocks_that_make_no_sense_are_refused(alice, client_for, name, reason):
    assert reason in client_for(alice).post("/settings/blocked/", {"name": name}, follow=True).text
    assert not alice.blocks_made.exists()


def test_a_token_is_shown_once_stored_hashed_and_revoked_by_its_owner(alice, bob, client_for):
    client = client_for(alice)
    text = re.search(r'"new-token">([^<]+)', client.post("/settings/tokens/", {"name": "My bot"}).text)[1]
    assert text not in client.get("/settings/tokens/").text + str(ApiToken.objects.values().get())

    revoke = f"/settings/tokens/{ApiToken.objects.get().pk}/revoke/"
    client_for(bob).post(revoke)
    assert tokens.authenticate(text).user == alice
    client.post(revoke)
    assert tokens.authenticate(text) is None


@pytest.mark.parametrize("change", [{"suspended_until": FOR_GOOD}, {"kind": "deleted"}, {"is_active": False}])
def test_a_closed_accounts_token_is_refused(alice, change):
    text = tokens.create(alice)
    User.objects.update(**change)
    assert tokens.authenticate(text) is None


def test_tokens_are_limited(alice, client_for):
    for _ in range(tokens.MAX_TOKENS):
        tokens.create(alice)
    assert "at most 20 tokens" in client_for(alice).post("/settings/tokens/").text


def test_create_token_prints_only_the_token(alice):
    call_command("create_token", "ALICE", stdout=(out := StringIO()))
    assert tokens.authenticate(out.getvalue().removesuffix("\n")).user == alice
    with pytest.raises(CommandError, match="No player is named 'nobody'"):
        call_command("create_token", "nobody")


def test_error_pages_have_the_sites_look(client, db):
    replies = {
        "nothing here": client.get("/nowhere/"),
        "could not read": client.get("/terms/", headers={"Host": "unknown.example"}),
        "form has expired": Client(enforce_csrf_checks=True).post("/accounts/login/"),
    }
    assert [reply.status_code for reply in replies.values()] == [404, 400, 403]
    assert all(words in reply.text and "site-header" in reply.text for words, reply in replies.items())


def test_the_server_error_page_needs_no_request_or_database():
    assert "went wrong on our side" in render_to_string("500.html")
