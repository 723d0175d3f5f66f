"""Who gets into the admin, rights, and reset links."""

import pytest
from allauth.mfa.models import Authenticator
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.test import Client
from django.urls import reverse

from accounts.models import MailFailure, User
from config.http.links import qr_data_url
from config.models import SiteSettings
from games.moderation import rights
from games.moderation.models import Act, AuditEntry
from tests.support.matches import start_match, won_match
from tests.support.moderation import notices_of, page_of, preview
from tests.support.people import make_user
from tests.support.results import result

NEW_PASSWORD = {"password1": "a brand new secret", "password2": "a brand new secret"}


def link_works(link):
    """Whether the link lets a visitor choose a password."""
    visitor = Client()
    opened = visitor.get(link)
    return opened.status_code == 302 and visitor.post(opened.url, NEW_PASSWORD).status_code == 302


def test_being_in_the_group_is_all_it_takes(moderator_client, mona, alice, bob):
    assert (mona.is_staff, mona.get_all_permissions()) == (False, set(rights.PERMISSIONS))
    private = start_match("otrixx", [alice, bob], private=True)
    for url in (reverse("admin:index"), page_of(private), private.get_absolute_url()):
        assert moderator_client.get(url).status_code == 200


def test_the_staff_two_factor_rule_holds_for_the_group(moderator_client):
    SiteSettings.objects.create(staff_need_two_factor=True)
    assert moderator_client.get(reverse("admin:index")).url == reverse("mfa_index")


def test_private_matches_wait_for_the_second_factor_too(moderator_client, mona, alice, bob):
    url = won_match("otrixx", alice, bob, private=True).get_absolute_url()
    SiteSettings.objects.create(staff_need_two_factor=True)
    assert moderator_client.get(url).status_code == 404
    assert url not in moderator_client.get("/players/alice/").text
    Authenticator.objects.create(user=mona, type="totp", data={})
    assert moderator_client.get(url).status_code == 200
    assert url in moderator_client.get("/players/alice/").text


def test_migrating_again_repairs_the_group_and_keeps_additions(db):
    group = Group.objects.get(name=rights.GROUP)
    group.permissions.set(Permission.objects.filter(codename="change_sitepage"))
    rights.ensure_group("default")
    assert group.permissions.count() == len(rights.PERMISSIONS) + 1


def test_players_and_bare_staff_cannot_moderate(client_for, alice, bob):
    match, clerk = result(alice, bob), make_user("clerk", is_staff=True)
    for url in (
        page_of(match),
        page_of(match, "void"),
        page_of(bob),
        reverse("admin:accounts_user_fair_play"),
    ):
        assert client_for(alice).get(url, follow=True).status_code == 403
        assert client_for(clerk).get(url).status_code == 403
    assert "You are not a moderator" in client_for(clerk).get(reverse("admin:index")).text


def test_the_right_to_look_is_not_the_right_to_act(client_for, alice, bob):
    match, reader = result(alice, bob), make_user("reader", is_staff=True)
    reader.user_permissions.add(Permission.objects.get(codename="view_match"))
    assert client_for(reader).get(page_of(match)).status_code == 200
    assert preview(client_for(reader), page_of(match, "void")).status_code == 403


def test_not_even_a_superuser_adds_edits_or_deletes(client_for, rhea, alice, bob):
    client, match = client_for(rhea), result(alice, bob)
    for row in (match, alice):
        page = page_of(row)
        assert client.post(page.replace("change", "delete"), {"post": "yes"}).status_code == 404
        assert client.get(page.replace(f"{row.pk}/change", "add")).status_code == 404
        client.post(page, {"status": "voided", "is_superuser": "on"})
        row.refresh_from_db()
    assert (match.status, alice.is_superuser) == ("finished", False)
    registered = {model._meta.model_name for model in admin.site._registry}
    assert registered == {
        "match",
        "user",
        "report",
        "auditentry",
        "sitepage",
        "sitesettings",
        "signuplink",
        "tournament",
        "group",
    }


def test_a_superuser_grants_and_takes_rights_on_the_record(act, client_for, rhea, alice):
    act(alice, "rights", client_for(rhea), role="moderator")
    assert rights.may_moderate(User.objects.get(pk=alice.pk))
    act(alice, "rights", client_for(rhea), role="player")
    assert not rights.has_any_rights(User.objects.get(pk=alice.pk))
    assert [entry.details["after"] for entry in AuditEntry.objects.order_by("pk")] == ["moderator", "player"]
    assert notices_of(alice)[0].startswith("You were made a moderator")
    assert "Player → Moderator" in client_for(rhea).get(page_of(alice)).text


def test_a_former_moderator_stops_following_private_matches(act, client_for, rhea, mona, pushes):
    act(mona, "rights", client_for(rhea), role="player")
    assert {"type": "disconnect", "user": mona.pk} in pushes


def test_nobody_else_changes_rights_and_nobody_their_own(act, client_for, mona, rhea, alice):
    assert act(alice, "rights", role="moderator").status_code == 403
    assert act(mona, "rights", role="superuser").status_code == 403
    assert act(rhea, "rights", client_for(rhea), role="player").status_code == 403


def test_a_reset_link_takes_one_press_works_once_and_is_audited_without_being_kept(moderator_client, alice):
    page = moderator_client.get(page_of(alice, "reset-link")).text
    assert ("be sure who is asking" in page, "<textarea" in page, "rating" in page) == (True, False, False)
    assert not AuditEntry.objects.exists()
    response = moderator_client.post(page_of(alice, "reset-link"))
    link = response.context["secret"]
    assert qr_data_url(link) in response.text
    assert "no-store" in response["Cache-Control"]
    assert [link_works(link), link_works(link)] == [True, False]
    assert User.objects.get(pk=alice.pk).check_password(NEW_PASSWORD["password1"])
    entry = AuditEntry.objects.get()
    assert (entry.act, entry.player, entry.details) == (Act.RESET_LINK, alice, {})
    assert notices_of(alice)[0].endswith("If you did not ask for one, change your password now.")


@pytest.mark.parametrize(("mail_server", "status"), [("smtp://127.0.0.1", 409), ("", 200)])
def test_a_link_is_for_those_whom_mail_cannot_reach(act, db, settings, mail_server, status):
    settings.EMAIL_URL = mail_server
    assert act(make_user("erin", verified=True), "reset-link").status_code == status


def test_a_player_whose_mail_fails_can_be_given_a_link(act, db):
    erin = make_user("erin", verified=True)
    MailFailure.objects.create(address=erin.emailaddress_set.get(), cause="address")
    assert act(erin, "reset-link").status_code == 200


def test_no_link_opens_an_account_with_rights_that_its_issuer_lacks(act, client_for, mona, rhea, alice):
    alice.user_permissions.add(Permission.objects.get(codename="change_sitesettings"))
    clerk, other = make_user("clerk", is_staff=True), make_user("other", is_superuser=True)
    assert [act(user, "reset-link").status_code for user in (alice, clerk, rhea)] == [403] * 3
    assert act(other, "reset-link", client_for(rhea)).status_code == 403
    assert link_works(act(mona, "reset-link", client_for(rhea)).context["secret"])


def test_a_kept_link_never_comes_to_open_a_staff_account(act, client_for, clock, rhea, alice):
    link = act(alice, "reset-link").context["secret"]
    assert act(alice, "rights", client_for(rhea), role="superuser").status_code == 409
    clock.advance(hours=25)
    assert (
        "mona made a reset link" in preview(client_for(rhea), page_of(alice, "rights"), role="superuser").text
    )
    assert act(alice, "rights", client_for(rhea), role="superuser").status_code == 302
    assert not link_works(link)


def test_a_bot_is_given_no_rights(act, client_for, rhea):
    assert (
        act(make_user("robot", is_bot=True), "rights", client_for(rhea), role="moderator").status_code == 409
    )
