"""A moderator who is involved in a case cannot see or decide it, unless they are the only staff member."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.urls import reverse
from django.utils import timezone

from config.refusals import Forbidden
from games.moderation import reports, rights
from games.moderation.models import AuditEntry
from tests.support.moderation import REASON, confirm, make_moderator, make_superuser, page_of
from tests.support.people import make_user
from tests.support.results import result

pytestmark = pytest.mark.standalone

ANSWER = "A private answer."
AUDIT = reverse("admin:moderation_auditentry_changelist")


@pytest.mark.parametrize("party", ["reported", "seated", "reporter"])
def test_a_party_sees_neither_the_report_nor_its_answer(
    moderator_client, client_for, mona, rhea, alice, bob, party
):
    match = result(mona if party == "seated" else alice, bob)
    reporter = mona if party == "reporter" else alice
    subject = (
        reports.about_player(alice, "mona") if party == "reported" else reports.about_match(bob, match.pk)
    )
    report = reports.file(reporter, subject, "cheating")
    with pytest.raises(Forbidden):
        reports.close(mona, report.pk, REASON, upheld=True)
    reports.close(rhea, report.pk, ANSWER, upheld=False)
    entry = AuditEntry.objects.get()

    pages = [reverse("admin:index"), AUDIT, f"{AUDIT}?q=mona", page_of(mona), page_of(match)]
    assert [page for page in pages if ANSWER in moderator_client.get(page).text] == []
    assert [moderator_client.get(page_of(row)).status_code for row in (report, entry)] == [404, 404]
    assert ANSWER in client_for(rhea).get(AUDIT).text


def test_a_reporters_record_leaves_out_reports_about_the_reader(mona, rhea, alice, bob):
    for name in "mona", "bob":
        reports.file(alice, reports.about_player(alice, name), "abuse")
    assert [reports.counts_for(alice, reader)["sent"] for reader in (mona, rhea)] == [1, 2]


@pytest.mark.parametrize("about", ["player", "match"])
def test_whoever_reported_a_player_leaves_them_to_a_colleague(
    act, mona, rhea, alice, bob, carol, dave, about
):
    match, later, unrelated = result(alice, bob), result(alice, carol), result(carol, dave)
    subject = (
        reports.about_player(mona, "alice") if about == "player" else reports.about_match(mona, match.pk)
    )
    report = reports.file(mona, subject, "cheating")
    assert {act(*deed).status_code for deed in [(alice, "warn"), (match, "void"), (later, "void")]} == {403}

    today = timezone.now().date()
    assert act(carol, "void-matches", first=today, last=today).status_code == 302
    assert list(AuditEntry.objects.filter(act="void").values_list("match", flat=True)) == [unrelated.pk]

    reports.close(rhea, report.pk, REASON, upheld=False)
    assert (act(alice, "warn").status_code, act(match, "void").status_code) == (302, 302)


@pytest.mark.parametrize("make", [make_superuser, make_moderator])
def test_the_only_staff_member_can_act_and_the_log_says_so(client_for, alice, make):
    staff = make()
    client = client_for(staff)
    report = reports.file(alice, reports.about_player(alice, staff.username), "name")
    confirm(client, page_of(report, "dismiss"))
    confirm(client, page_of(result(staff, alice), "void"))
    assert client.get(AUDIT).text.count("in their own case") == 2


def test_any_colleague_who_can_act_ends_that_exception(rhea):
    colleague = make_user("clerk", is_staff=True)
    assert rights.is_only_staff(rhea)
    assert not rights.is_only_staff(colleague)
    colleague.user_permissions.add(Permission.objects.get(codename="moderate"))
    assert not rights.is_only_staff(rhea)
    colleague.suspended_until = timezone.now() + timedelta(days=1)
    colleague.save()
    assert rights.is_only_staff(rhea)
    make_moderator()
    assert not rights.is_only_staff(rhea)
