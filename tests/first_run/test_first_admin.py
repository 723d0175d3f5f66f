"""The link that makes the first admin, and the page that it leads to."""

from functools import partial

import pytest
from django.core.management import call_command
from django.test import Client

from accounts import personal_data
from accounts.models import User
from config.models import SiteSettings
from games.first_run import first_admin
from games.moderation.models import AuditEntry
from tests.support.forms import form_on
from tests.support.groups import cards_for, group_of
from tests.support.people import PASSWORD, make_user
from tests.support.races import race

PAGE, SITE_PAGE = "/first-run/", "/first-run/site/"


@pytest.fixture
def link(db):
    return first_admin.link_path()


def account(name="Zoé", password=PASSWORD):
    return {"username": name, "password1": password, "password2": password}


def admins():
    return list(User.objects.filter(is_superuser=True, is_staff=True).values_list("username", flat=True))


def works(link):
    return Client().get(link, follow=True).status_code == 200


def test_it_makes_an_admin_who_sets_the_site_up(link, client):
    client.get(link)
    assert client.post(PAGE, account()).url == SITE_PAGE
    assert User.objects.get().check_password(PASSWORD)
    assert admins() == ["Zoé"] == [AuditEntry.objects.get().player.username]

    chosen = {"name": "Le club", "language": "fr", "contact": "zoe@example.org", "signups": "invitation"}
    refused = client.post(SITE_PAGE, chosen | {"signups": "open", "private": "on"})
    assert "not private if anyone can sign up" in refused.text
    assert client.post(SITE_PAGE, chosen | {"private": "on"}).url == "/"

    assert SiteSettings.objects.values(*chosen, "private").get() == chosen | {"private": True}
    assert 'href="mailto:zoe@example.org"' in Client().get("/contact/").text
    assert "déjà l’admin" in client.get(link, follow=True).text


def test_the_site_is_offered_the_language_of_its_admin(db, client_for):
    client = client_for(make_user("zoe", is_staff=True, is_superuser=True, language="fr"))
    form_on(client, SITE_PAGE).send(client, name="Club", language="fr", signups="open")
    assert SiteSettings.load().language == "fr"


def test_opening_it_uses_nothing_up_and_shows_its_token_on_no_page(link):
    for client in Client(), Client():
        page = client.get(link, follow=True)
        assert (page.status_code, page.redirect_chain) == (200, [(PAGE, 302)])
        assert link.split("/")[2] not in page.text
    assert first_admin.link_path() == link


def test_a_wrong_link_makes_no_admin(link, client, settings):
    for wrong in f"{link[:-2]}/", "/first-run/é/", PAGE:
        assert "This link does not work" in client.get(wrong, follow=True).text
        assert client.post(PAGE, account()).status_code == 404
    settings.SECRET_KEY = "that of another site"
    assert not works(link)
    assert not User.objects.exists()


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (account("admin"), "reserved"),
        (account("ALICE"), "already taken"),
        (account(password="password"), "too common"),
        (account() | {"password2": "something else"}, "same password"),
    ],
)
def test_the_rules_of_signing_up_hold_and_a_refusal_keeps_the_link(link, alice, client, typed, reason):
    client.get(link)
    assert reason in client.post(PAGE, typed).text
    assert works(link) and not admins()


@pytest.mark.parametrize("is_guest", [False, True])
def test_it_works_on_a_closed_private_site_and_a_guest_keeps_their_row(link, client, is_guest):
    SiteSettings(signups="closed", private=True).save()
    if is_guest:
        client.force_login(make_user("guest:1", kind=User.Kind.GUEST, first_name="Zoé"))
    assert client.get(link, follow=True).status_code == 200
    assert client.post(PAGE, account(), follow=True).status_code == 200
    assert list(User.objects.values_list("username", "kind", "is_superuser")) == [("Zoé", "person", True)]


def test_a_player_makes_their_own_account_the_admin(link, alice, bob, client, log_in):
    client.get(link)
    log_in("alice")
    assert "Make alice the admin" in client.get(PAGE).text
    assert client.post(PAGE, {"account": bob.pk}).status_code == 409
    assert client.post(PAGE, {"account": alice.pk}).url == SITE_PAGE
    assert admins() == ["alice"] and not works(link)


@pytest.mark.parametrize("kind", ["bot", "child"])
def test_a_bot_or_a_child_gives_way_to_a_new_account(link, alice, client, kind):
    if kind == "bot":
        client.force_login(user := make_user("robot", is_bot=True))
    else:
        [card] = cards_for(group_of(alice), "Léa")
        client.post(card.path)
        user = card.child
    assert 'name="account"' not in client.get(link, follow=True).text
    assert client.post(PAGE, {"account": user.pk}).status_code == 409
    assert client.post(PAGE, account(), follow=True).status_code == 200
    assert admins() == ["Zoé"]


@pytest.mark.parametrize("made_by", ["link", "command"])
def test_it_stays_dead_after_the_last_admin_is_deleted(link, client, made_by):
    if made_by == "link":
        client.get(link)
        client.post(PAGE, account())
    else:
        call_command("createsuperuser", "--noinput", "--username", "zoe", verbosity=0)
    personal_data.anonymise(User.objects.get(is_superuser=True))
    assert not works(link)
    assert works(first_admin.link_path()) and not works(link)


def test_there_is_none_while_an_admin_is_active(link, alice):
    User.objects.update(is_superuser=True)
    assert not works(link) and first_admin.link_path() is None
    User.objects.update(is_active=False)
    assert works(first_admin.link_path()) and not works(link)


@pytest.mark.django_db(transaction=True)
def test_racing_servers_print_one_link_and_racing_posts_make_one_admin():
    [link] = set(race(first_admin.link_path, first_admin.link_path))
    clients = {name: Client() for name in ("Zoé", "Yann", "Xavier")}
    for client in clients.values():
        client.get(link)

    replies = race(*(partial(client.post, PAGE, account(name)) for name, client in clients.items()))

    assert sorted(reply.status_code for reply in replies) == [302, 404, 404]
    assert len(admins()) == User.objects.count() == 1
