import re
from datetime import timedelta
from urllib.parse import urlencode

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import FOR_GOOD, User
from config.models import SiteSettings
from games.children import conversion
from games.groups import leading, membership
from games.models import Match, Terms
from games.services import lobby
from games.tournaments import organising
from tests.support.groups import cards_for, group_of
from tests.support.passkeys import HOST, Device
from tests.support.people import PASSWORD, make_user
from tests.support.tournaments import opened

pytestmark = pytest.mark.usefixtures("by_invitation")

NEEDED, GONE = "New players need an invitation", "This link no longer lets anyone sign up"


def sign_up_by(address, client=None):
    form = {"username": "zoe", "password1": PASSWORD, "password2": PASSWORD, "next": address}
    return (client or Client()).post("/accounts/signup/", form, follow=True)


def assert_refused(address, reason, client=None):
    assert reason in sign_up_by(address, client).text, address
    assert not User.objects.filter(username="zoe").exists()


def link_of(table):
    return f"/invite/{table.invite}/"


def shared_by(client, address):
    page = client.get(address).text
    return re.search(r'id="tournament-link" value="http://[^/]*(.*?)"', page)[1]


@pytest.fixture
def table(alice):
    return lobby.open_table(alice, Terms("ditic"))


def test_a_tables_link_signs_up_and_seats(table):
    page = Client().get("/accounts/signup/?" + urlencode({"next": link_of(table)}))
    assert "You are invited to play DiTiC with alice." in page.text
    assert sign_up_by(link_of(table)).request["PATH_INFO"] == table.get_absolute_url()
    assert {each.username for each in Match.objects.get().people} == {"alice", "zoe"}


def test_what_anyone_can_reach_is_no_invitation(table, alice):
    cup = opened(alice, [])
    public = [table.get_absolute_url(), f"/tables/{table.pk}/join/", cup.link, f"{cup.link}join/"]
    for address in ["", "/", "//[", "/\0/", f"https://elsewhere.invalid{link_of(table)}", *public]:
        assert_refused(address, NEEDED)
    for address in "/invite/x/", "/groups/invite/x/", "/invite/site/x/", f"{cup.link}?invite=é":
        assert_refused(address, GONE)
    assert_refused(f"/tournaments/series/{10**30}/?invite=x", GONE)


def test_a_guest_or_a_child_cannot_invite(alice, bob):
    guest = make_user("guest:1", kind=User.Kind.GUEST, first_name="Max")
    group = group_of(alice)
    child = cards_for(group, "Léa")[0].child
    matches = [
        lobby.open_table(guest, Terms("ditic", rated=False), bots=["1"]),
        lobby.open_table(child, group.usual_terms("ditic")),
        lobby.challenge(alice, Terms("ditic"), ["bob"]),
        lobby.open_table(bob, Terms("otrixx")),
    ]
    Match.objects.filter(pk=matches[-1].pk).update(host=guest)
    for match in matches:
        assert_refused(link_of(match), GONE)
    cup = opened(alice, [], group_id=group.pk)
    assert_refused(f"{cup.link}?invite={cup.invite}", GONE)


def test_an_invitation_ends_with_what_it_is_for(table, alice, bob, monkeypatch):
    full, lapsed = (lobby.open_table(alice, Terms("otrixx")) for _ in range(2))
    group, cup = group_of(alice), opened(alice, [], private=True)
    lobby.cancel(table.pk, alice)
    lobby.join(full.pk, bob)
    Match.objects.filter(pk=lapsed.pk).update(expires_at=timezone.now())
    leading.renew_invite(alice, group.pk)
    organising.cancel(cup.pk, alice)
    for address in *map(link_of, [table, full, lapsed]), f"/groups/invite/{group.invite}/", cup.link:
        assert_refused(address, GONE)

    monkeypatch.setattr(membership, "MAX_MEMBERS", 1)
    group.refresh_from_db()
    assert_refused(f"/groups/invite/{group.invite}/", GONE)


def test_a_suspension_or_closed_sign_ups_stop_every_invitation(table, alice):
    links = [
        link_of(table),
        f"/groups/invite/{group_of(alice).invite}/",
        opened(alice, [], private=True).link,
    ]
    User.objects.update(suspended_until=FOR_GOOD)
    for address in links:
        assert_refused(address, GONE)
    User.objects.update(suspended_until=None)
    SiteSettings.objects.update(signups="closed")
    for address in links:
        assert_refused(address, "not taking new players")


def test_a_groups_link_leads_back_to_the_group(alice):
    link = f"/groups/invite/{group_of(alice).invite}/"
    assert "Join the group" in sign_up_by(link).text


def test_a_public_tournament_gives_its_invitation_only_to_its_organiser(alice, bob, client, client_for):
    cup = opened(alice, [])
    assert shared_by(client, f"{cup.link}?invite=x") == shared_by(client_for(bob), cup.link) == cup.link
    link = shared_by(client_for(alice), cup.link)
    assert shared_by(client, link) == link

    login = client.post(link.replace("?", "join/?"), follow=True)
    assert "Create an account" in login.text
    sign_up_by(login.context["redirect_field_value"], client)
    assert cup.entrants.get().user.username == "zoe"


def test_the_link_of_a_series_invites(moderator, client_for):
    cup = opened(moderator, [], starts_at=timezone.now() + timedelta(days=1), repeat="weekly")
    link = shared_by(client_for(moderator), cup.link)
    assert sign_up_by(link).request["PATH_INFO"] == cup.series.get_absolute_url()


def test_a_guest_needs_an_invitation_too_and_stays_the_same_player(table, client_for):
    guest = make_user("guest:1", kind=User.Kind.GUEST)
    browser = client_for(guest)
    assert_refused("/", NEEDED, browser)
    sign_up_by(link_of(table), browser)
    assert User.objects.get(username="zoe") == guest


@pytest.mark.parametrize("is_still_open", [True, False])
def test_a_passkey_needs_the_invitation_before_and_after_its_prompt(table, client, settings, is_still_open):
    settings.BASE_URL, settings.BASE_URL_IS_SET = f"https://{HOST}", True
    form = {"username": "zoe", "passkey": "on"}
    assert client.post("/accounts/signup/prepare/", form).json()["code"] == "invitation_needed"
    form["next"] = link_of(table)
    credential = Device().create(client.post("/accounts/signup/prepare/", form).json())
    if not is_still_open:
        lobby.cancel(table.pk, table.host)
    client.post("/accounts/signup/", form | {"credential": credential})
    assert User.objects.filter(username="zoe").exists() == is_still_open


def test_a_leader_can_still_hand_a_childs_account_over(alice):
    group = group_of(alice)
    token = conversion.hand_over_token(alice, group.pk, cards_for(group, "Léa")[0].child.pk)
    assert conversion.hand_over(token, "zoe", PASSWORD).kind == User.Kind.PERSON
