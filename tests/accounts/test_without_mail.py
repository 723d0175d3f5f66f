"""A site with no mail server offers no mail, and still takes the forms."""

import pytest
from allauth.account.models import EmailAddress

from accounts.models import User
from games.notifications.mail import unsubscribing
from tests.support.people import PASSWORD, make_user


def test_mail_is_offered_only_with_a_server(alice, client, client_for, settings):
    def offered():
        player = client_for(alice)
        return [
            'href="/accounts/email/"' in player.get("/settings/tokens/").text,
            'name="mail"' in player.get("/settings/alerts/").text,
            'name="action_add"' in player.get("/accounts/email/").text,
            "Mail settings" in client.get(unsubscribing.path_for(alice)).text,
            'name="email"' in client.get("/accounts/signup/").text,
            'name="email"' in client.get("/accounts/password/reset/").text,
            "on its way" in client.get("/accounts/password/reset/done/").text,
        ]

    assert all(offered())
    settings.EMAIL_URL = ""
    assert not any(offered())
    assert "Ask a moderator" in client.get("/accounts/password/reset/").text


@pytest.mark.parametrize(("sent", "stored"), [({}, "daily"), ({"mail": "off"}, "off")])
def test_saving_quiet_hours_keeps_the_mail_choice(db, client_for, settings, sent, stored):
    settings.EMAIL_URL = ""
    client = client_for(make_user("alice", mail="daily"))
    client.post("/settings/alerts/", {"quiet_from": 22, "quiet_until": 7, **sent})
    assert User.objects.values_list("quiet_from", "mail").get() == (22, stored)


def test_an_address_can_still_be_sent_and_removed(client, sign_up, settings, tmp_path):
    settings.EMAIL_URL, settings.DATA_DIR = "", tmp_path
    settings.EMAIL_BACKEND = "games.notifications.mail.folder.FolderBackend"
    sign_up("Zoé", "zoe@example.org")
    [file] = (tmp_path / "mail").iterdir()
    assert "/accounts/confirm-email/" in file.read_text()
    assert 'href="/accounts/email/"' in client.get("/settings/").text
    assert 'name="action_remove"' in client.get("/accounts/email/").text

    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    client.post("/accounts/email/", {"email": "zoe@example.org", "action_remove": ""})
    assert not EmailAddress.objects.exists()
    assert 'href="/accounts/email/"' not in client.get("/settings/").text
