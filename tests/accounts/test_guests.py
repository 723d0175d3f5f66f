import pytest
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP
from django.contrib.sessions.backends.db import SessionStore

from accounts import guests
from accounts.models import User
from config.models import SiteSettings
from config.refusals import Refusal
from tests.support.matches import start_match


@pytest.fixture
def new_guest(rf, db):
    def as_guest():
        request = rf.post("/")
        request.session = SessionStore()
        return guests.create_guest(request), request.session

    return as_guest


@pytest.fixture
def guest(new_guest, client):
    user, session = new_guest()
    session.save()
    client.cookies["sessionid"] = session.session_key
    return user


def test_a_guest_is_signed_in_and_offered_sign_up(guest, client):
    page = client.get("/terms/")
    assert page.context["user"] == guest
    assert not guest.has_usable_password()
    assert "/accounts/signup/" in page.text
    assert 'href="/settings/"' not in page.text


@pytest.mark.parametrize(
    "path",
    [
        "/settings/tokens/",
        "/accounts/email/",
        "/accounts/password/set/",
        "/accounts/2fa/",
        "/accounts/2fa/totp/activate/",
    ],
)
def test_a_guest_has_no_account_to_manage(guest, client, path):
    assert client.get(path).url.startswith(("/accounts/signup/", "/accounts/login/"))


def test_signing_up_turns_the_same_row_into_a_person(guest, client, sign_up, signed_in):
    sign_up("admin")
    assert User.objects.get().is_guest

    sign_up("Zoé", "zoe@example.org")
    assert list(User.objects.values_list("pk", "username", "kind")) == [(guest.pk, "Zoé", "person")]
    assert signed_in(client)


def test_a_guest_can_log_in_to_an_account(guest, alice, client, log_in):
    log_in("alice")
    assert client.get("/settings/").context["user"] == alice


@pytest.mark.parametrize("two_factor", [False, True])
def test_logging_in_keeps_a_guests_matches_as_the_page_says(guest, alice, client, log_in, two_factor):
    match = start_match("otrixx", [guest, "1"])
    assert "You will keep the matches" in client.get("/accounts/login/").text
    if two_factor:
        TOTP.activate(alice, "AAAAAAAA")
        code = RecoveryCodes.activate(alice).get_unused_codes()[0]
        client.post(log_in("alice").url, {"code": code})
    else:
        log_in("alice")
    assert alice.seats.get().match == match


def test_guests_can_be_switched_off(new_guest):
    SiteSettings(guests_enabled=False).save()
    with pytest.raises(Refusal, match="need an account"):
        new_guest()


def test_guests_are_rate_limited(new_guest):
    for _ in range(guests.MAX_GUESTS_PER_HOUR):
        new_guest()
    with pytest.raises(Refusal) as refusal:
        new_guest()
    assert refusal.value.retry_after > 0
    assert User.objects.count() == guests.MAX_GUESTS_PER_HOUR
