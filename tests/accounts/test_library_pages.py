"""allauth brings more pages than we link to. None may crash or break the Content-Security-Policy."""

import re

import pytest
from allauth.account import urls as account_urls
from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from django.urls import reverse

from tests.support.people import PASSWORD

PAGES = [route.name for route in account_urls.urlpatterns if not route.pattern.regex.groups]
TWO_FACTOR = (
    "index authenticate reauthenticate activate_totp deactivate_totp "
    "view_recovery_codes generate_recovery_codes"
)
BAD_LINKS = ["/accounts/confirm-email/x/", "/accounts/password/reset/key/zzzzzzzzzzzzz-%00/"]
FIELDS = "login username email password password1 password2 oldpassword code next action_add"


@pytest.mark.parametrize("who", ["visitor", "player", "player with two-factor"])
def test_no_page_crashes_on_bad_input(who, alice, client):
    if who != "visitor":
        client.force_login(alice)
        client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    if who == "player with two-factor":
        Authenticator.objects.create(user=alice, type="totp", data={"secret": "AAAAAAAA"})
        RecoveryCodes.activate(alice)
    names = [*PAGES, *(f"mfa_{name}" for name in TWO_FACTOR.split())]
    names.remove("account_logout")

    for path in [*map(reverse, names), *BAD_LINKS]:
        replies = [client.get(path, follow=True)]
        replies += [client.post(path, dict.fromkeys(FIELDS.split(), junk)) for junk in ("", "\0", "é" * 5000)]
        assert "site-header" in replies[0].text, path
        for reply in replies:
            assert reply.status_code < 500, path
            assert not re.search(r" style=|<style(?! nonce=)|<script(?! nonce=|[^>]* src=)", reply.text), path
