"""Where the site's own name, language and contact show."""

import json
from email import message_from_bytes, policy
from html import escape

import pytest
from allauth.core import context
from allauth.mfa.adapter import get_adapter
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.core.mail.message import sanitize_address
from django.template.loader import render_to_string

from config.http import try_again
from config.models import SitePage, SiteSettings
from games.models import Terms
from games.services import lobby
from tests.support.mail import run_mail_jobs, turn_of
from tests.support.people import make_user

pytestmark = pytest.mark.standalone

NAME = 'Dés "&" <b>, \\ %s {{7}} 🎲'


@pytest.fixture
def french_club(db):
    SiteSettings(name=NAME, language="fr").save()


def test_the_name_is_text_in_pages_previews_and_the_installed_app(french_club, alice, client):
    table = lobby.open_table(alice, Terms("ditic"))
    page = client.get(f"/invite/{table.invite}/").text
    for place in "{}</title>", "{}</bdi>", '"og:site_name" content="{}"':
        assert place.format(escape(NAME)) in page
    manifest = client.get("/manifest.webmanifest").json()
    assert manifest["name"] == manifest["short_name"] == NAME
    worker = json.loads(client.get("/service-worker.js").text.splitlines()[1].partition(" = ")[2][:-1])
    assert NAME in worker["fallbackText"]
    assert worker["offlinePage"].count(escape(NAME)) == 2


def test_error_pages_have_the_name_without_a_query(french_club, rf, django_assert_num_queries):
    SiteSettings.cached()
    cache.clear()
    with django_assert_num_queries(0):
        assert escape(NAME) in render_to_string("500.html")
        assert escape(NAME) in try_again.too_many_tries(rf.get("/")).text


def test_authenticators_get_the_name(french_club, rf):
    with context.request_context(rf.get("/")):
        assert get_adapter().get_totp_issuer() == NAME
        assert get_adapter().get_public_key_credential_rp_entity()["name"] == NAME


@pytest.mark.parametrize("name", [NAME, "A, B <c@example.org>", "🎲" * 40], ids=["signs", "address", "long"])
def test_the_name_is_text_in_mail(bob, client, clock, mailoutbox, settings, name):
    SiteSettings(name=name, language="fr").save()
    zoe = make_user("zoe", verified=True)
    client.post("/accounts/password/reset/", {"email": zoe.email})
    turn_of(zoe, bob)
    clock.advance(minutes=30)
    run_mail_jobs()

    reset, turn = (
        message_from_bytes(each.message().as_bytes(), policy=policy.default) for each in mailoutbox
    )
    assert reset["Subject"].strip() == f"Choisissez un nouveau mot de passe pour {name}"
    assert turn["Content-Language"] == "fr"
    for mail in reset, turn:
        [sender] = mail["From"].addresses
        # Python's parser leaves a space where a long name was folded.
        assert sender.display_name.replace(" ", "") == name.replace(" ", "")
        assert sender.addr_spec == settings.DEFAULT_FROM_EMAIL
        assert f"\n{name}\n" in mail.get_content()
    assert sanitize_address(mailoutbox[0].from_email, "utf-8").endswith(f"<{settings.DEFAULT_FROM_EMAIL}>")


def test_a_sender_that_the_operator_named_stays(french_club, client, mailoutbox, settings):
    settings.DEFAULT_FROM_EMAIL = "Games <games@example.org>"
    client.post("/accounts/password/reset/", {"email": make_user("zoe", verified=True).email})
    assert [mail.from_email for mail in mailoutbox] == ["Games <games@example.org>"]


def test_a_name_is_one_visible_line():
    site = SiteSettings(name="Le\r\n club\x07\u202e 👨‍👩‍👧")
    site.clean()
    assert site.name == "Le club 👨‍👩‍👧"
    for name in "\u200b", "=?utf-8?q?a=0Ab?=":
        with pytest.raises(ValidationError):
            SiteSettings(name=name).clean()


@pytest.mark.parametrize(
    ("asked", "shown"), [("", "fr"), ("*", "fr"), ("de-DE,de", "fr"), ("de,en;q=0.5", "en"), ("EN-gb", "en")]
)
def test_the_language_is_for_those_who_ask_for_none_of_ours(french_club, alice, client_for, asked, shown):
    page = client_for(alice).get("/terms/", headers={"Accept-Language": asked})
    alice.refresh_from_db()
    assert page["Content-Language"] == alice.mail_language == shown


def test_programs_still_get_english(french_club, client):
    assert client.get("/api/v1/nothing")["Content-Language"] == "en"


def test_a_contact_page_of_ones_own_replaces_the_contact(db, client):
    assert "not yet written" in client.get("/contact/").text
    SiteSettings(contact="# Ask <b>Zoé</b>").save()
    assert "this site: # Ask &lt;b&gt;Zoé" in client.get("/contact/").text
    SitePage.objects.create(slug="contact", language="en", text="Ask Yann")
    assert "Zoé" not in client.get("/contact/").text
