import json

import pytest
from django.core.cache import cache
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts import tokens
from accounts.models import User
from config.models import SiteSettings
from games.live import stamps
from games.models import Terms
from games.services import lobby
from tests.support.matches import fresh, start_match, to_act
from tests.support.moderation import make_superuser
from tests.support.people import PASSWORD, make_user


@pytest.fixture
def browser():
    return Client(headers={"Accept": "text/html"})


def test_an_invitation_opens_the_sign_up_page_and_seats_no_guest(private_site, alice, browser):
    table = lobby.open_table(alice, Terms("ditic", rated=False))
    link = f"/invite/{table.invite}/"
    page = browser.post(link, {"name": "Max"}, follow=True)
    assert "You are invited to play DiTiC with alice." in page.text
    assert "og:title" not in page.text
    assert User.objects.count() == 1

    form = {"username": "zoe", "password1": PASSWORD, "password2": PASSWORD, "next": link}
    browser.post("/accounts/signup/", form, follow=True)
    assert len(fresh(table).people) == 2

    browser.logout()
    page = browser.get(link, follow=True)
    assert page.request["PATH_INFO"] == "/accounts/login/"
    assert "This link no longer lets anyone sign up" in page.text


def test_a_program_is_refused_and_not_given_the_log_in_page(private_site, client):
    reply = client.get("/lobby/")
    assert (reply.status_code, reply.text) == (403, "This site is private. Log in to see it.")


def test_a_page_that_was_left_open_is_told_only_to_reload(private_site, alice, bob, client_for):
    match, guest = start_match("ditic", [alice, bob]), make_user("guest:1", kind=User.Kind.GUEST)
    query = {"match": match.pk, "revision": 0, "stamp": stamps.stamp_for(guest)}
    assert [list(json.loads(each)) for each in client_for(guest).get("/poll/", query).json()] == [
        ["outdated"]
    ]


def test_a_players_move_reads_no_setting(private_site, alice, bob, client_for):
    page, api = (start_match(game, [alice, bob]) for game in ("ditic", "otrixx"))
    browser, token = client_for(to_act(page)), tokens.create(to_act(api))
    cache.clear()
    with CaptureQueriesContext(connection) as queries:
        move = {"seq": page.seq, "action": min(page.state.legal())}
        browser.post(f"/matches/{page.pk}/act/", move, headers={"HX-Request": "true"})
        move = {"seq": api.seq, "action": min(api.state.legal())}
        bearer = {"Authorization": f"Bearer {token}"}
        Client().post(f"/api/v1/matches/{api.pk}/actions", move, "application/json", headers=bearer)
        assert all(fresh(match).seq > match.seq for match in (page, api))
    assert queries
    assert not [each for each in queries if "sitesettings" in each["sql"]]


def test_the_admin_makes_the_site_private_at_once_but_not_with_open_sign_ups(db, client_for, browser):
    admin, form = client_for(make_superuser("root")), "/admin/accounts/sitesettings/1/change/"
    assert "not private if anyone can sign up" in admin.post(form, {"signups": "open", "private": "on"}).text
    assert browser.get("/rules/").status_code == 200
    admin.post(form, {"signups": "closed", "private": "on"})
    assert browser.get("/rules/").url == "/accounts/login/?next=/rules/"


@pytest.mark.django_db(transaction=True)
def test_the_migration_keeps_the_stored_choice(request):
    loader = MigrationExecutor(connection).loader
    later = loader.get_migration("accounts", "0010_first_run")  # It changes the same table.
    before_later = loader.project_state(later.dependencies)
    with connection.schema_editor() as editor:
        later.unapply(before_later.clone(), editor)

    @request.addfinalizer
    def apply_later():
        with connection.schema_editor() as editor:
            later.apply(before_later.clone(), editor)

    [migration] = [each for (_app, name), each in loader.disk_migrations.items() if "who_may_join" in name]
    before = loader.project_state(migration.dependencies)
    old_rows = before.apps.get_model("accounts", "SiteSettings").objects
    for was_open, expected in (False, "closed"), (True, "open"):
        with connection.schema_editor() as editor:
            migration.unapply(before.clone(), editor)
        try:
            old_rows.update_or_create(pk=1, defaults={"signups_open": was_open})
        finally:
            with connection.schema_editor() as editor:
                migration.apply(before.clone(), editor)
        assert SiteSettings.objects.values_list("signups", "private").get() == (expected, False)
