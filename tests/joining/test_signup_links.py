import re
from datetime import timedelta

import pytest
from django.test import Client

from accounts.models import FOR_GOOD, User
from config.models import SiteSettings
from games.joining import signup_links
from games.joining.models import SignupLink
from games.moderation.models import AuditEntry
from games.personal_data import account_deletion, data_export
from tests.support.people import PASSWORD
from tests.support.races import race

pytestmark = pytest.mark.usefixtures("by_invitation")

ADMIN = "/admin/joining/signuplink/"


def sign_up_by(link, name):
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD, "next": link}
    return Client().post("/accounts/signup/", form)


@pytest.fixture
def link(moderator):
    return f"/invite/site/{signup_links.make(moderator, 'Club', 1, timedelta(days=1))}/"


def test_a_link_is_shown_once_and_signs_up_as_many_as_it_was_made_for(moderator, client_for, client):
    admin = client_for(moderator)
    made = admin.post(ADMIN, {"note": "Tuesday club", "max_uses": 2, "days": 7})
    link, token = re.search(r"(/invite/site/([\w-]+)/)", made.text).groups()
    assert "data:image/svg+xml" in made.text
    assert token not in admin.get(ADMIN).text + str(
        [*SignupLink.objects.values(), *AuditEntry.objects.values()]
    )

    assert "You are invited to play on this site." in client.get(link, follow=True).text
    assert "errorlist" in sign_up_by(link, "mod").text
    assert [sign_up_by(link, name).status_code for name in ("zoe", "max", "lea")] == [302, 302, 200]
    assert User.objects.count() == 3
    listed = admin.get(ADMIN).text
    assert "Sign-ups: 2 of 2." in listed
    assert "Used up" in listed


def test_a_link_leads_home_and_tells_only_a_player_that_they_need_none(link, moderator, client, client_for):
    assert "you need no invitation" in client_for(moderator).get(link, follow=True).text
    form = {"username": "zoe", "password1": PASSWORD, "password2": PASSWORD, "next": link}
    home = client.post("/accounts/signup/", form, follow=True)
    assert [str(each).strip() for each in home.context["messages"]] == ["Welcome, zoe!"]


@pytest.mark.parametrize("wrong", [{"note": "\u200b"}, {"max_uses": 0}, {"max_uses": 301}, {"days": 9999}])
def test_a_link_is_bounded(moderator, client_for, wrong):
    reply = client_for(moderator).post(ADMIN, {"note": "Club", "max_uses": 1, "days": 7} | wrong)
    assert (reply.status_code, SignupLink.objects.count()) == (422, 0)


@pytest.mark.parametrize("state", ["withdrawn", "expired", "maker_gone"])
def test_a_link_stops_working(clock, link, moderator, client_for, state):
    if state == "withdrawn":
        for _ in range(2):
            client_for(moderator).post(f"{ADMIN}{SignupLink.objects.get().pk}/withdraw/")
        assert list(AuditEntry.objects.order_by("pk").values_list("act", flat=True)) == ["invite", "uninvite"]
    elif state == "expired":
        clock.advance(days=1)
    else:
        User.objects.update(suspended_until=FOR_GOOD)
    assert "no longer lets anyone sign up" in sign_up_by(link, "zoe").text
    assert (SignupLink.objects.get().state, User.objects.count()) == (state, 1)


@pytest.mark.django_db(transaction=True)
def test_sign_ups_that_race_do_not_share_the_last_use(link):
    replies = race(*(lambda name=name: sign_up_by(link, name) for name in ("zoe", "max", "lea")))
    assert sorted(reply.status_code for reply in replies) == [200, 200, 302]
    assert (SignupLink.objects.get().uses, User.objects.count()) == (1, 2)


def test_the_admin_says_when_links_are_of_no_use(link, moderator, client_for):
    for mode, words in ("open", "nobody needs these links"), ("closed", "these links do not work"):
        SiteSettings.objects.update(signups=mode)
        assert words in client_for(moderator).get(ADMIN).text


def test_links_are_in_their_makers_download_and_go_with_the_account(link, moderator):
    [exported] = data_export.export(moderator)["signup_links"]
    assert (exported["note"], "digest" in exported) == ("Club", False)
    account_deletion.delete_account(moderator)
    assert not SignupLink.objects.exists()
