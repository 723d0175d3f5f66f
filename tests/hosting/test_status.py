"""The overview says what is wrong and what to do, and the heartbeat URL is called only while nothing is."""

import os
import time
from datetime import timedelta

import httpx2
import pytest
from allauth.account.models import EmailAddress
from django.utils import timezone

from accounts.models import MailFailure
from config import VERSION
from config.backups import automatic
from games.hosting import daily_backup, heartbeat
from games.models import SiteClock
from games.services import uptime
from tests.support.people import make_user

pytestmark = pytest.mark.standalone


@pytest.fixture
def monitor(backups, alice, settings, monkeypatch, clock):
    """A site that is well, and the answers that its monitor has given."""
    settings.HEARTBEAT_URL = "https://monitor.invalid/a-secret"
    uptime.record_worker_heartbeat()
    daily_backup.make_if_due()
    answers = []

    def get(url, **options):
        answers.append(httpx2.Response(200 if url.endswith("/a-secret") else 404))
        return answers[-1]

    monkeypatch.setattr(httpx2, "get", get)
    return answers


@pytest.fixture
def overview(client_for, db):
    client = client_for(make_user("ada", is_superuser=True))
    return lambda: client.get("/admin/").text


def fail_mail(user, cause, **ago):
    address = EmailAddress.objects.create(user=user, email="alice@example.org")
    MailFailure.objects.create(address=address, cause=cause, last_at=timezone.now() - timedelta(**ago))


def test_a_site_that_is_well_says_so_and_calls_its_monitor(monitor, overview):
    heartbeat.call_if_well()
    page = overview()
    assert len(monitor) == 1
    assert page.count(">Fine<") == 6
    assert f"Version {VERSION}" in page


@pytest.mark.parametrize(
    ("fault", "advice", "is_silent"),
    [
        ("late backup", "The next one is late", True),
        ("full disk", "Free some space on the server", True),
        ("stopped worker", "Restart the site", True),
        ("mail server down", "Check EMAIL_URL", True),
        ("mail server down yesterday", "Check EMAIL_URL", False),
        ("mistyped address", "Only a player can correct", False),
    ],
)
def test_a_fault_has_its_advice(monitor, overview, alice, free_space, fault, advice, is_silent):
    day_before = time.time() - 27 * 3600
    {
        "late backup": lambda: os.utime(automatic.last_daily().folder / "site_id", (day_before, day_before)),
        "full disk": lambda: free_space(10**6),
        "stopped worker": lambda: SiteClock.objects.update(worked_at=timezone.now() - timedelta(minutes=1)),
        "mail server down": lambda: fail_mail(alice, "connection", minutes=5),
        "mail server down yesterday": lambda: fail_mail(alice, "connection", days=1),
        "mistyped address": lambda: fail_mail(alice, "address"),
    }[fault]()

    heartbeat.call_if_well()

    page = overview()
    assert advice in page
    assert ("Needs fixing:" in page, not monitor) == (is_silent, is_silent)


def test_a_monitor_that_refuses_is_shown_and_logged_once_without_its_address(
    monitor, overview, settings, caplog
):
    settings.HEARTBEAT_URL = "https://monitor.invalid/mistyped-secret"
    heartbeat.call_if_well()
    heartbeat.call_if_well()
    page = overview()
    assert "Check TESSERA_HEARTBEAT_URL" in page and "HTTP 404" in page
    assert len(caplog.records) == 1
    assert "mistyped-secret" not in page + caplog.text
