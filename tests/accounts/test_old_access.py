"""What someone who had the password keeps, once its owner has acted."""

import re
import time
from io import StringIO
from types import SimpleNamespace

import pytest
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.internal import auth as totp
from django.core.management import call_command
from django.test import Client

from accounts import recovery, tokens
from accounts.models import User
from games.live import reads
from games.notifications.alerts import receivers
from tests.support.people import PASSWORD, make_user

NEW = "another long one"
ACTIVATE = "/accounts/2fa/totp/activate/"


def turn_two_factor_on(client, code=None):
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    secret = re.search(r'authenticator_secret">(\w+)', client.get(ACTIVATE).text)[1]
    right = totp.format_hotp_value(totp.hotp_value(secret, int(time.time()) // 30))
    return client.post(ACTIVATE, {"code": code or right}, follow=True)


def reset_by_link(user):
    client = Client()
    form = client.get(recovery.issue_reset_link(user)).url
    return client.post(form, {"password1": NEW, "password2": NEW}, follow=True).text


def reset_by_command(user):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("getpass.getpass", lambda prompt: NEW)
        return call_command("changepassword", user.username, stdout=StringIO())


def test_turning_two_factor_on_ends_the_other_sessions_and_their_sockets(alice, client_for, signed_in):
    here, there = client_for(alice), client_for(alice)
    socket = SimpleNamespace(
        user_id=alice.pk, session_key=there.session.session_key, auth_hash=alice.get_session_auth_hash()
    )
    turn_two_factor_on(here, "wrong")
    assert signed_in(there)
    assert reads.with_ended_sessions([socket]) == []

    assert "Recovery codes" in turn_two_factor_on(here).text
    assert reads.with_ended_sessions([socket]) == [socket]
    assert (signed_in(here), signed_in(there)) == (True, False)


def test_removing_a_lost_second_factor_ends_every_session(alice, client_for, signed_in):
    Authenticator.objects.create(user=alice, type="totp", data={})
    lost_phone = client_for(alice)
    call_command("remove_two_factor", "alice", stdout=StringIO())
    assert not signed_in(lost_phone)


@pytest.mark.parametrize("reset", [reset_by_link, reset_by_command])
def test_a_reset_revokes_tokens_and_a_waiting_change_of_address(reset, bob, log_in):
    user = make_user("alice", verified=True)
    EmailAddress.objects.create(user=user, email="other@example.org")
    own, bobs = tokens.create(user), tokens.create(bob)

    assert "API tokens" in reset(user)
    assert tokens.authenticate(own) is None
    assert tokens.authenticate(bobs).user == bob
    assert EmailAddress.objects.get().email == User.objects.get(pk=user.pk).email == "alice@example.org"
    assert log_in("alice", NEW).status_code == 302


def test_a_reset_keeps_an_unconfirmed_first_address_but_not_its_link(sign_up, client):
    sign_up("Zoé", "zoe@example.org")
    key = EmailConfirmationHMAC(EmailAddress.objects.get()).key

    assert "API tokens" not in reset_by_link(User.objects.get())
    assert client.post(f"/accounts/confirm-email/{key}/").status_code == 404
    assert EmailAddress.objects.values_list("email", "primary").get() == ("zoe@example.org", True)


def test_pages_say_what_becomes_of_tokens_to_those_who_have_any(alice, client_for):
    def said():
        link = recovery.issue_reset_link(User.objects.get())
        return [
            "Keep my API tokens" in client.get("/accounts/password/change/").text,
            "tokens will keep working" in client.get(ACTIVATE).text,
            "revokes your API tokens" in Client().get(link, follow=True).text,
        ]

    client = client_for(alice)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    assert said() == [False] * 3
    tokens.create(alice)
    assert said() == [True] * 3


@pytest.mark.parametrize("keeps", [False, True])
def test_changing_the_password_revokes_tokens_and_webhooks_unless_they_are_kept(alice, client_for, keeps):
    token, client = tokens.create(alice), client_for(alice)
    alice.receivers.create(url="https://hooks.example.org/", format="json")
    waiting = EmailAddress.objects.create(user=alice, email="new@example.org")
    form = {"oldpassword": PASSWORD, "password1": NEW, "password2": NEW, "keep_access": "on" * keeps}

    page = client.post("/accounts/password/change/", form, follow=True).text

    assert bool(tokens.authenticate(token)) == bool(receivers.of(User.objects.get())) == keeps
    assert ("tokens no longer work" in page) != keeps
    assert EmailAddress.objects.get() == waiting


def test_no_code_by_email_is_offered(client_for, db, mailoutbox):
    client = client_for(zoe := make_user("zoe", verified=True))
    page = client.get(ACTIVATE, follow=True)
    assert ("password" in page.text, "sign-in code" in page.text) == (True, False)
    assert client.post("/accounts/reauthenticate/code/", {"email": zoe.email}).status_code in (403, 404)
    assert "sent" not in client.get("/accounts/confirm-email/").text.partition("</main>")[0].split()
    assert mailoutbox == []
