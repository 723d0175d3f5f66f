import re
import time

import pytest
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.internal import auth as totp
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.models import User
from config.models import SitePage, SiteSettings
from tests.support.people import PASSWORD


@pytest.fixture
def operator(db):
    return User.objects.create_superuser("operator", password=PASSWORD)


def code_for(secret, steps_ahead=0):
    return totp.format_hotp_value(totp.hotp_value(secret, int(time.time()) // 30 + steps_ahead))


def test_the_admin_has_no_log_in_form_of_its_own(operator, client, signed_in):
    reply = client.post("/admin/login/?next=/admin/", {"username": "operator", "password": PASSWORD})
    assert reply.url == "/accounts/login/?next=/admin/"
    assert not signed_in(client)


def test_the_guards_do_not_depend_on_how_the_path_is_spelt(operator, client, client_for, signed_in):
    prefixed = {"SCRIPT_NAME": "/x"}
    reply = client.post("/admin/login/", {"username": "operator", "password": PASSWORD}, **prefixed)
    assert reply.url.startswith("/accounts/login/")
    assert not signed_in(client)

    SiteSettings(staff_need_two_factor=True).save()
    for page in "/admin/", "/admin/games/match/", "/admin/accounts/sitepage/":
        assert client_for(operator).get(page, **prefixed).url == "/accounts/2fa/"

    guest = User.objects.create_user("guest:1", kind=User.Kind.GUEST)
    assert client_for(guest).get("/accounts/password/change/", **prefixed).url.startswith("/accounts/login/")


def test_a_player_is_refused_the_admin(alice, client_for):
    assert client_for(alice).get("/admin/", follow=True).status_code == 403


def test_required_two_factor_from_set_up_to_log_in(operator, client, log_in, signed_in):
    log_in("operator")
    assert client.get("/admin/").status_code == 200
    SiteSettings(staff_need_two_factor=True).save()
    assert client.get("/admin/").url == "/accounts/2fa/"

    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    secret = re.search(r'authenticator_secret">(\w+)', client.get("/accounts/2fa/totp/activate/").text)[1]
    codes = client.post("/accounts/2fa/totp/activate/", {"code": code_for(secret)}, follow=True)
    assert len(re.findall(r"<code>\d{8}</code>", codes.text)) == 10
    assert client.get("/admin/").status_code == 200

    phone = Client()
    step = log_in("operator", through=phone).url
    phone.post(step, {"code": "wrong"})
    assert not signed_in(phone)
    phone.post(step, {"code": code_for(secret, 1)})
    assert signed_in(phone)


def test_the_operator_changes_the_site_settings(operator, client_for):
    client = client_for(operator)
    form = client.get("/admin/accounts/sitesettings/").url
    for switches in ({"chat_enabled": "on"}, {"signups": "closed", "guests_enabled": "on"}):
        client.post(form, switches)

    saved = SiteSettings.objects.get()
    assert (saved.signups, saved.chat_enabled, saved.guests_enabled) == ("closed", False, True)


def test_the_operator_rewrites_a_page_starting_from_ours(operator, client_for):
    client = client_for(operator)
    assert "<h2>What we keep</h2>" in client.get("/privacy/").text
    client.get("/admin/accounts/sitepage/")
    form = f"/admin/accounts/sitepage/{SitePage.objects.get(slug='privacy', language='en').pk}/change/"
    assert "# What we keep" in client.get(form).text

    client.post(form, {"text": "# Us\r\nWrite to club@example.org\r\n\r\n<script>"})
    for language in ("en", "fr"):
        page = Client().get("/privacy/", headers={"Accept-Language": language}).text
        assert "<h2>Us</h2>" in page
        assert 'href="mailto:club@example.org"' in page
        assert "<p>&lt;script&gt;</p>" in page


def test_the_operator_removes_a_lost_second_factor(alice, log_in):
    Authenticator.objects.create(user=alice, type="totp", data={})
    assert log_in("alice", through=Client()).url == "/accounts/2fa/authenticate/"

    call_command("remove_two_factor", "alice")
    assert log_in("alice").url == "/"
    with pytest.raises(CommandError, match="does not use"):
        call_command("remove_two_factor", "alice")
