"""An unconfirmed address is not reserved for its account, and no page reveals who has entered it."""

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import MD5PasswordHasher
from django.contrib.messages import get_messages
from django.test import Client

from accounts import addresses
from accounts.models import FOR_GOOD, User
from tests.support.people import PASSWORD, make_user

ZOE = "zoe@example.org"
OTHER_PASSWORD = "another long one"


def messages_of(reply):
    return [str(message) for message in get_messages(reply.wsgi_request)]


def enter_address(name, email=ZOE):
    user = User.objects.create_user(name, email, OTHER_PASSWORD)
    EmailAddress.objects.create(user=user, email=email, primary=True)
    return user


def resend_confirmation(client):
    return client.post("/accounts/email/", {"email": ZOE, "action_send": ""}, follow=True).text


def test_the_owner_can_use_an_address_that_others_have_entered(client, sign_up, log_in, mailoutbox, link_in):
    for number in range(5):
        enter_address(f"squatter{number}")
    sign_up("Zoé", ZOE)
    zoe = User.objects.get(username="Zoé")
    assert log_in(ZOE, through=Client()).wsgi_request.user == zoe

    client.post(link_in(mailoutbox.pop()))
    for number in range(5, 10):
        enter_address(f"squatter{number}")
    assert zoe.verified_email == ZOE
    assert log_in(ZOE, through=Client()).wsgi_request.user == zoe

    Client().post("/accounts/password/reset/", {"email": ZOE})
    [reset] = mailoutbox
    assert reset.body.startswith("Hello Zoé,")


@pytest.mark.parametrize("server", ["working", "refusing", "down"])
@pytest.mark.parametrize("where", ["sign-up", "settings"])
@pytest.mark.standalone
def test_entering_a_confirmed_address_looks_like_any_other(sign_up, log_in, smtp, where, server):
    def enter(name, email):
        client = Client()
        reply = sign_up(name, email if where == "sign-up" else "", through=client)
        if where == "settings":
            client.post("/accounts/reauthenticate/", {"password": PASSWORD})
            reply = client.post("/accounts/email/", {"email": email, "action_add": ""})
        seen = [
            reply.url,
            messages_of(reply),
            client.get("/settings/data/download/").json()["mail_failures"] != [],
            "Refused by" in client.get("/accounts/email/").text,
            log_in(email, through=Client()).wsgi_request.user.username,
        ]
        return str(seen).replace(email, "ADDRESS").replace(name, "NAME")

    owner = make_user("zoe", verified=True)
    owner.set_password(OTHER_PASSWORD)
    owner.save()
    if server == "refusing":
        smtp.refused = {ZOE, "free@example.org"}
    elif server == "down":
        smtp.stop()

    taken = enter("first", ZOE)
    assert taken == enter("second", "free@example.org")
    assert ("sending a link to" in taken) == (server == "working")
    assert smtp.take(owner) == []
    assert addresses.owner(ZOE) == owner


def test_an_earlier_link_cannot_take_a_confirmed_address(sign_up, client, mailoutbox, link_in):
    sign_up("first", ZOE)
    owner = make_user("zoe", verified=True)
    assert "already confirmed" in client.post(link_in(mailoutbox[0]), follow=True).text
    assert addresses.owner(ZOE) == owner


def test_no_reset_link_goes_to_an_unconfirmed_address(client, db, mailoutbox):
    enter_address("squatter")
    assert client.post("/accounts/password/reset/", {"email": ZOE}).url.endswith("/done/")
    assert mailoutbox == []


def test_one_account_cannot_use_up_the_owners_links(sign_up, client_for, mailoutbox, clock):
    squatter = client_for(enter_address("squatter"))
    pages = [resend_confirmation(squatter) for _ in range(9)]
    assert len(mailoutbox) == addresses.MAX_LINKS_PER_PLAYER
    assert "Try again in 60 minutes" in pages[-1]
    assert "sending a link to" not in pages[-1]

    assert f"We are sending a link to {ZOE}," in messages_of(sign_up("Zoé", ZOE))[0]
    assert mailoutbox[-1].body.startswith("Hello Zoé,")


def test_many_accounts_cannot_flood_an_address_and_its_owner_is_told(client_for, clock, mailoutbox):
    for number in range(addresses.MAX_LINKS_PER_ADDRESS):
        resend_confirmation(client_for(enter_address(f"squatter{number}")))
    owner = client_for(enter_address("zoe"))
    clock.advance(minutes=45)
    assert "Try again in 15 minutes" in resend_confirmation(owner)
    assert len(mailoutbox) == addresses.MAX_LINKS_PER_ADDRESS
    clock.advance(minutes=15)
    assert "sending a link to" in resend_confirmation(owner)


@pytest.mark.parametrize(("confirmed", "claims"), [(False, 0), (True, 0), (False, 1), (True, 9)])
def test_a_wrong_password_costs_the_same_whoever_has_the_address(log_in, monkeypatch, confirmed, claims):
    make_user("zoe", verified=confirmed)
    for number in range(claims):
        enter_address(f"squatter{number}")
    hashes, encode = [], MD5PasswordHasher.encode
    monkeypatch.setattr(MD5PasswordHasher, "encode", lambda *given: hashes.append(1) or encode(*given))
    assert "do not go together" in log_in(ZOE, "wrong").text
    assert len(hashes) == 3


def test_a_suspended_player_who_gives_their_address_is_told(log_in):
    make_user("zoe", verified=True, suspended_until=FOR_GOOD)
    assert "suspended it for good" in log_in(ZOE).text


def test_an_address_given_on_the_command_line_logs_in(log_in):
    operator = User.objects.create_superuser("operator", ZOE, PASSWORD)
    assert log_in(ZOE).wsgi_request.user == operator


def test_an_address_too_long_to_store_is_refused(sign_up):
    assert "at most 254" in sign_up("Zoé", f"{'z' * 250}@example.org").text
