import io
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from accounts.models import User
from games.chat.models import Message
from games.management.demo import content
from games.models import Group, Match, Status
from games.moderation.models import Report

pytestmark = pytest.mark.django_db


def run(*arguments):
    output = io.StringIO()
    call_command(*arguments, stdout=output)
    return output.getvalue()


@pytest.mark.django_db(transaction=True)
def test_the_demo_is_a_consistent_site_that_can_be_logged_in_to(
    client, monkeypatch, caplog, settings, tmp_path
):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(content, "LONG_MATCH_ACTIONS", content.SHORT_MATCH_ACTIONS)
    monkeypatch.setattr(content, "FULL_MATCH_ACTIONS", content.SHORT_MATCH_ACTIONS)
    output = run("seed_demo", "--matches", "2")
    assert caplog.text == ""
    password = (tmp_path / "demo-password").read_text().strip()
    assert all(word in output for word in (content.PLAYER, content.MODERATOR, password))
    assert (
        not User.objects.exclude(username__startswith="demo_")
        .exclude(first_name__startswith="Demo ")
        .exists()
    )
    assert [(group.title, group.members.count()) for group in Group.objects.order_by("pk")] == [
        ("Demo class", 9),
        ("Demo family", 4),
    ]
    assert {match.status for match in Match.objects.all()} == {Status.OPEN, Status.ACTIVE, Status.FINISHED}
    assert Match.objects.filter(rated=True, ended_at__lt=timezone.now() - timedelta(days=20)).count() == 4
    assert not Match.objects.filter(deadline__lt=timezone.now() + timedelta(days=1)).exists()
    assert Message.objects.exists()
    run("verify_matches")
    run("rebuild_ratings", "--check")

    client.post("/accounts/login/", {"login": content.PLAYER, "password": password})
    assert "Waiting for you" in client.get("/").text
    client.logout()
    client.post("/accounts/login/", {"login": content.MODERATOR, "password": password})
    report = Report.objects.filter(status=Report.Status.OPEN).earliest("pk")
    assert "A demo report" in client.get(f"/admin/moderation/report/{report.pk}/change/").text


def test_a_site_in_use_is_refused(alice):
    with pytest.raises(CommandError, match="already has accounts"):
        run("seed_demo")
    assert User.objects.get() == alice


def test_an_interrupted_run_leaves_the_site_empty(monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(content, "_tournaments", interrupt)
    with pytest.raises(KeyboardInterrupt):
        run("seed_demo", "--matches", "0")
    assert not User.objects.exists()


def test_each_demo_gets_a_password_of_its_own_unless_one_is_given(monkeypatch, settings, tmp_path):
    settings.DATA_DIR, file = tmp_path, tmp_path / "demo-password"
    monkeypatch.setattr(content, "create", lambda *arguments: None)
    assert "a few words" in run("seed_demo", "--password", "a few words")
    assert file.read_text() == "a few words\n"

    assert len({run("seed_demo").split()[-1] for _ in range(3)}) == 3
    assert file.stat().st_mode & 0o777 == 0o600
