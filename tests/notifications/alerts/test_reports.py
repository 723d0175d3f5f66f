"""Staff are told of reports."""

import pytest
from django.core import mail
from django.urls import reverse

from accounts.models import User
from games.moderation import access, reports
from games.notifications.models import Notice
from tests.support.moderation import REASON, make_superuser, notices_of
from tests.support.people import make_user

pytestmark = pytest.mark.usefixtures("pushes")

QUEUE = "/admin/moderation/report/"


@pytest.fixture
def rhea(db):
    return make_superuser()


@pytest.fixture
def mona(rhea, hook):
    user = make_user("mona", verified=True)
    access.set_role(rhea, user, REASON, access.Role.MODERATOR)
    Notice.objects.all().delete()
    hook(user)
    return user


def report(reporter, name):
    return reports.file(reporter, reports.about_player(reporter, name), "abuse", "A secret.")


def test_a_flood_is_one_notice_one_alert_and_one_mail(deliver, mona, alice, bob, carol):
    report(alice, "bob")
    [alert] = deliver()
    assert alert.body == b"1 report is waiting for a moderator."
    report(alice, "carol"), report(bob, "carol"), report(carol, "alice")
    assert deliver(minutes=3) == deliver(minutes=30) == []
    [message] = mail.outbox
    assert [message.subject] == notices_of(mona) == ["4 reports are waiting for a moderator."]
    assert (QUEUE in message.body, "secret" in message.body) == (True, False)


@pytest.mark.parametrize("since", ["looked", "another answered", "an hour passed"])
def test_a_later_report_is_told_again(deliver, client_for, mona, rhea, alice, bob, since):
    first = report(alice, "bob")
    deliver()
    if since == "looked":
        client_for(mona).get(QUEUE)
    elif since == "another answered":
        reports.close(rhea, first.pk, REASON, upheld=False)
        assert (deliver(minutes=3), mail.outbox) == ([], [])
    else:
        deliver(hours=1)
    report(bob, "alice")
    assert len(deliver()) == 1


def test_nobody_learns_of_a_report_that_involves_them(deliver, client_for, mona, rhea, alice, bob):
    report(alice, "mona"), report(mona, "bob")
    assert (deliver(minutes=3), notices_of(mona), mail.outbox) == ([], [], [])
    assert QUEUE not in client_for(mona).get("/").text
    assert (notices_of(rhea), notices_of(bob)) == (["2 reports are waiting for a moderator."], [])


def test_the_header_counts_what_waits_until_it_is_answered(client_for, mona, rhea, alice, bob):
    mona.refresh_from_db()
    first, client = report(alice, "bob"), client_for(mona)
    client.get(QUEUE)
    counted = 'Reports waiting</span><span class="count">1<'
    assert counted in client.get("/").text
    assert counted in client.post(reverse("notices_count")).text
    reports.close(rhea, first.pk, REASON, upheld=True)
    assert QUEUE not in client.get("/").text


def test_a_former_moderator_learns_no_more(mona, rhea, alice, bob):
    report(alice, "bob")
    access.set_role(rhea, mona, REASON, access.Role.PLAYER)
    report(bob, "alice")
    assert (
        notices_of(User.objects.get(pk=mona.pk))[0] == "There was a new report. None is waiting for you now."
    )
