"""When mail fails, the player and the operator both learn of it."""

import re

import pytest
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.test import Client

from accounts import mail, personal_data
from accounts.models import MailFailure, User
from games.moderation import mail as card
from games.notifications import cleanup, outbox
from games.notifications.mail import refused_addresses
from games.notifications.models import Notice, OutboxItem
from games.personal_data import account_deletion
from tests.support.mail import run_mail_jobs
from tests.support.moderation import make_moderator, make_superuser
from tests.support.people import make_user
from tests.support.server import wait_for

ZOE = "zoe@example.org"


@pytest.fixture
def zoe(db):
    return make_user("zoe", verified=True)


@pytest.fixture
def fail(zoe, smtp, clock):
    """Has the worker try a message to Zoe, whose address the server refuses."""
    smtp.refused.add(ZOE)

    def once():
        outbox.tell(zoe, "vacation_over")
        clock.advance(hours=2)
        run_mail_jobs()

    return once


def failure_notices():
    return Notice.objects.filter(kind=refused_addresses.MAIL_FAILED).count()


def test_a_refused_address_is_told_once_on_the_site(zoe, fail, smtp, client_for):
    fail()
    fail()
    assert (smtp.attempts, failure_notices()) == (2, 1)
    assert not OutboxItem.objects.filter(notice__kind=refused_addresses.MAIL_FAILED).exists()
    client = client_for(zoe)
    assert '<a href="/accounts/email/">Our mail server refused' in client.get("/notices/").text
    assert "Refused by our mail server" in client.get("/accounts/email/").text
    [exported] = personal_data.export(zoe)["mail_failures"]
    assert (exported["email"], exported["detail"]) == (ZOE, "SMTPRecipientsRefused (550)")
    assert exported["since"] < exported["last_at"]


@pytest.mark.parametrize(
    "refusal", ["450 Mailbox busy", "550 5.7.1 Relaying denied", "554 Not for you", None]
)
def test_what_a_player_cannot_fix_is_shown_only_to_staff(fail, smtp, refusal, client_for):
    smtp.refusal = refusal
    if refusal is None:
        smtp.stop()
    fail()
    assert failure_notices() == 0
    assert "The last message to 1 address failed" in client_for(make_moderator()).get("/admin/").text


def test_the_overview_names_the_player_and_the_cause_but_no_address(fail, client_for):
    fail()
    page = client_for(make_moderator()).get("/admin/").text
    assert re.search(r">zoe</a>.*refuses the address.*\(550\)", page, re.S)
    assert ZOE not in page
    assert "test message" not in page


@pytest.mark.parametrize("by", ["success", "another address", "deletion", "age"])
def test_a_failure_is_forgotten(zoe, fail, smtp, clock, client, by):
    fail()
    cleanup.clear_old_notices()
    assert MailFailure.objects.exists()
    if by == "success":
        smtp.refused.clear()
        fail()
    elif by == "another address":
        address = EmailAddress.objects.create(user=zoe, email="new@example.org")
        MailFailure.objects.create(address=address, cause="connection")
        client.post(f"/accounts/confirm-email/{EmailConfirmationHMAC(address).key}/")
    elif by == "deletion":
        account_deletion.delete_account(zoe)
    else:
        clock.advance(days=31)
        cleanup.clear_old_notices()
    assert not MailFailure.objects.exists()


def test_a_refusal_that_the_page_reports_brings_no_notice_too(client, sign_up, smtp):
    smtp.refused.add(ZOE)
    page = sign_up("Zoé", ZOE, follow=True).text
    assert "refused this address" in page
    assert "email sent to" not in page
    refused_addresses.tell_refused()
    assert (MailFailure.objects.get().cause, failure_notices()) == ("address", 0)


@pytest.mark.parametrize(
    ("server", "words"),
    [("working", "on its way"), ("refusing", "refused this address"), ("down", "could not send")],
)
def test_a_reset_gives_one_answer_whether_or_not_the_address_is_known(zoe, smtp, clock, server, words):
    if server == "refusing":
        smtp.refused = {ZOE, "nobody@example.org"}
    elif server == "down":
        smtp.stop()
    pages = [
        Client().post("/accounts/password/reset/", {"email": email}, follow=True).text
        for email in (ZOE, "nobody@example.org")
    ]
    known, unknown = (re.sub(r"[\w-]{16,}", "", page) for page in pages)  # Without the forms' random keys.
    assert known == unknown
    assert words in known
    assert ("on its way" in known) == (server == "working")
    assert [message["To"] for message in smtp.received] == ([ZOE] if server == "working" else [])
    refused_addresses.tell_refused()
    assert failure_notices() == (server == "refusing")


@pytest.mark.django_db(transaction=True)
def test_a_slow_server_holds_up_no_page_and_its_late_refusal_is_told(sign_up, smtp, monkeypatch):
    monkeypatch.setattr(mail, "SEND_WAIT_SECONDS", 0.01)
    smtp.stalled.add(ZOE)
    smtp.refused.add(ZOE)
    assert sign_up("Zoé", ZOE).status_code == 302
    assert not MailFailure.objects.exists()

    smtp.stalled.clear()
    wait_for(MailFailure.objects.exists, what="the failure")
    refused_addresses.tell_refused()
    assert Notice.objects.get().user == User.objects.get()


def test_the_test_message_is_checked_and_limited(smtp, db, client_for, settings):
    def send(email=ZOE):
        return client.post("/admin/mail/test/", {"email": email}, follow=True).text

    client = client_for(make_superuser())
    assert "valid email address" in send("zoe\r\nBcc: other@example.org")
    pages = [send() for _ in range(card.MAX_TESTS + 1)]
    assert "took the test message" in pages[-2]
    assert "Too many test messages" in pages[-1]
    assert len(smtp.received) == card.MAX_TESTS

    settings.EMAIL_URL = ""
    assert "No mail server is set" in send()


def test_a_test_message_sent_while_logged_out_leads_back_to_the_overview(client, db):
    response = client.post("/admin/mail/test/", headers={"referer": "http://testserver/admin/"})
    assert response.url == "/accounts/login/?next=/admin/"
