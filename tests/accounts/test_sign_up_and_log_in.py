from datetime import timedelta
from smtplib import SMTPException

import pytest
from django.contrib.auth.hashers import get_hasher, make_password
from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts import recovery
from accounts.models import FOR_GOOD, User
from config.models import SiteSettings
from config.settings import auth
from tests.support.people import PASSWORD, make_user

NEW = {"password1": "another long one", "password2": "another long one"}


def test_signing_up_needs_no_email(client, sign_up, signed_in, mailoutbox):
    assert sign_up("Zoé").url == "/"
    assert signed_in(client)
    assert mailoutbox == []


def test_an_invite_link_survives_signing_up(client, sign_up):
    assert (
        "/accounts/signup/?next=%2Finvite%2Fabc%2F" in client.get("/accounts/login/?next=/invite/abc/").text
    )
    assert 'name="next" value="/invite/abc/"' in client.get("/accounts/signup/?next=/invite/abc/").text
    assert sign_up("Zoé", query="?next=/invite/abc/").url == "/invite/abc/"


def test_an_address_is_confirmed_by_a_link_to_the_base_url(client, sign_up, settings, mailoutbox, link_in):
    settings.BASE_URL = "https://games.example.org"
    sign_up("Zoé", "Zoe@example.org")
    user, link = User.objects.get(), link_in(mailoutbox[0])

    assert link.startswith("https://games.example.org/accounts/")
    assert "testserver" not in mailoutbox[0].body + mailoutbox[0].subject
    assert user.verified_email == ""
    client.post(link)
    assert user.verified_email == "zoe@example.org"


def test_a_failing_mail_server_loses_no_sign_up(client, sign_up, signed_in, settings, monkeypatch):
    def refuse(*args, **kwargs):
        raise SMTPException

    settings.EMAIL_URL = "smtp://mail.example.org"
    monkeypatch.setattr("django.core.mail.EmailMessage.send", refuse)
    sign_up("Zoé", "zoe@example.org")

    page = client.get("/settings/").text
    assert "could not send you an email" in page
    assert "email sent" not in page
    assert signed_in(client)


def test_closed_sign_ups(sign_up):
    SiteSettings(signups="closed").save()
    assert "Sign-ups are closed" in sign_up("Zoé").text
    assert not User.objects.exists()


@pytest.mark.parametrize("login", ["Élise", "éLISE", "E\u0301lise", "ELISE@example.ORG"])
def test_logging_in_by_name_or_email_in_any_case(client, sign_up, log_in, signed_in, login):
    sign_up("Élise", "Elise@example.org", through=Client())
    log_in(login)
    assert signed_in(client)
    assert client.cookies["sessionid"]["max-age"] > 30 * 24 * 3600

    client.post("/accounts/logout/")
    assert not signed_in(client)


@pytest.mark.parametrize(
    ("login", "password"), [("alice", "wrong"), ("nobody", PASSWORD), ("a\0", "\0"), ("", "")]
)
def test_wrong_details_are_refused(alice, client, log_in, signed_in, login, password):
    assert log_in(login, password).status_code == 200
    assert not signed_in(client)


def test_passwords_are_hashed_with_argon2(settings):
    settings.PASSWORD_HASHERS = auth.PASSWORD_HASHERS
    assert make_password(PASSWORD).startswith("argon2$argon2id$")


def test_a_suspended_player_is_logged_out_and_told_why(alice, client, log_in, signed_in, clock):
    log_in("alice")
    User.objects.update(suspended_until=timezone.now() + timedelta(days=2), suspension_reason="<Rude> chat")

    assert not signed_in(client)
    assert "Rude" not in log_in("alice", "wrong").text
    reply = log_in("alice")
    assert reply.status_code == 403
    assert "&lt;Rude&gt; chat" in reply.text
    assert "log in again after" in reply.text

    clock.advance(days=3)
    log_in("alice")
    assert signed_in(client)


def test_a_suspension_for_good_names_no_date(alice, log_in):
    User.objects.update(suspended_until=FOR_GOOD)
    assert "suspended it for good" in log_in("alice").text


def test_ending_sessions_spares_other_players(alice, bob, client_for, signed_in):
    clients = [client_for(alice), client_for(alice), client_for(bob)]
    alice.end_sessions()
    assert [signed_in(client) for client in clients] == [False, False, True]


def test_changing_the_password_logs_other_devices_out(alice, client_for, signed_in, log_in):
    here, there = client_for(alice), client_for(alice)
    here.post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW})
    assert (signed_in(here), signed_in(there)) == (True, False)
    assert log_in("alice", NEW["password1"]).status_code == 302


def test_resetting_a_password_by_mail(client, sign_up, log_in, mailoutbox, link_in, settings):
    sign_up("Zoé", "zoe@example.org", through=Client())
    Client().post(link_in(mailoutbox[0]))
    for address in ("ZOE@example.org", "nobody@example.org"):
        assert client.post("/accounts/password/reset/", {"email": address}).status_code == 302
    _confirmation, reset = mailoutbox

    assert link_in(reset).startswith(settings.BASE_URL)
    client.post(client.get(link_in(reset)).url, NEW)
    assert log_in("Zoé", NEW["password1"]).status_code == 302


def test_a_moderators_reset_link_works_once(alice, client, log_in):
    link = recovery.issue_reset_link(alice)
    client.post(client.get(link).url, NEW)

    assert "already been used" in Client().get(link).text
    assert log_in("alice", NEW["password1"]).status_code == 302


def test_a_reset_link_lasts_a_day(alice, client, clock):
    link = recovery.issue_reset_link(alice)
    clock.advance(hours=25)
    assert "too old" in client.get(link).text


def test_changing_the_address_takes_the_password_and_a_confirmation(client_for, db, mailoutbox, link_in):
    user = make_user("alice", verified=True)
    client = client_for(user)
    step = client.post("/accounts/email/", {"email": "new@example.org", "action_add": ""}).url
    assert mailoutbox == []

    assert "Not confirmed yet" in client.post(step, {"password": PASSWORD}, follow=True).text
    assert user.verified_email == "alice@example.org"
    client.post(link_in(mailoutbox[0]))
    assert user.verified_email == "new@example.org"

    client.post("/accounts/email/", {"email": "new@example.org", "action_remove": ""})
    assert user.verified_email == User.objects.get().email == ""


@pytest.mark.django_db(transaction=True)
def test_signing_up_hashes_the_password_before_it_locks_the_database(sign_up, monkeypatch):
    hasher, in_transaction = type(get_hasher()), []
    encode = hasher.encode
    monkeypatch.setattr(
        hasher, "encode", lambda *a: in_transaction.append(connection.in_atomic_block) or encode(*a)
    )

    sign_up("Zoé")

    assert in_transaction == [False]
    assert User.objects.get().check_password(PASSWORD)
