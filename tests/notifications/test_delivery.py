import stat
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core import mail as django_mail
from django.db import connection
from django.utils import timezone

from games.models import Match, Status
from games.notifications import cleanup, delivery, outbox
from games.notifications.mail import channel
from games.notifications.models import Notice, OutboxItem, WarnedDeadline
from tests.support.mail import end_turn, link, turn_of
from tests.support.matches import fresh
from tests.support.races import race
from tests.support.server import wait_for

FOLDER_BACKEND = "games.notifications.mail.folder.FolderBackend"


def test_failed_sends_are_retried_ever_more_slowly(marie, smtp, later, caplog):
    smtp.refused.add(marie.email)
    outbox.tell(marie, "vacation_over")
    later(minutes=2)
    for attempts, seconds in enumerate([5, 30, 120, 600, 1800, 1800], 1):
        later(seconds=seconds - 1)
        assert smtp.attempts == attempts
        later(seconds=1)
        assert smtp.attempts == attempts + 1
    smtp.refused.clear()
    later(hours=1)
    assert len(smtp.take(marie)) == 1
    ours = [record.getMessage() for record in caplog.records if record.name == channel.__name__]
    assert ours[0] == f"Mail for user {marie.pk} failed: SMTPRecipientsRefused (550)"


def test_a_warning_does_not_wait_for_a_retry(marie, bob, smtp, later):
    smtp.refused.add(marie.email)
    turn_of(marie, bob, clock="1d")
    for _ in range(15):
        later(hours=1)
    later(minutes=59)
    smtp.refused.clear()
    later(minutes=1)
    assert smtp.take(marie)[0]["Subject"].startswith("Time is running out")


def test_mail_is_never_switched_off(marie, smtp, later):
    smtp.refused.add(marie.email)
    outbox.tell(marie, "vacation_over")
    later(minutes=2)
    OutboxItem.objects.update(failures=1000)
    later(hours=1)
    smtp.refused.clear()
    later(hours=1)
    assert len(smtp.take(marie)) == 1


def test_a_refused_address_delays_no_other(marie, paul, smtp, later):
    smtp.refused.add(marie.email)
    outbox.tell(marie, "vacation_over")
    outbox.tell(paul, "vacation_over")
    later(minutes=2)
    assert len(smtp.take(paul)) == 1


def test_a_bad_row_delays_neither_its_players_mail_nor_anyone_elses(marie, paul, bob, smtp, later):
    broken, sound = turn_of(marie, bob), turn_of(marie, bob)
    Match.objects.filter(pk=broken.pk).update(game="withdrawn")
    outbox.tell(marie, "no_such_kind")
    outbox.tell(paul, "vacation_over")
    later(minutes=2)
    assert link(sound) in smtp.take(marie)[0].get_content()
    assert len(smtp.take(paul)) == 1


def test_a_worker_killed_after_sending_sends_the_same_message_again(marie, smtp, later, monkeypatch):
    def die(*arguments):
        raise SystemExit

    outbox.tell(marie, "vacation_over")
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(delivery.Delivery, "finish", die)
        later(minutes=2)
    later(seconds=9)
    assert len(smtp.received) == 1
    later(seconds=1)
    first, second = smtp.take(marie)
    assert first["Message-ID"] == second["Message-ID"]
    assert not OutboxItem.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_two_workers_send_each_mail_once(marie, paul, smtp, clock):
    outbox.tell(marie, "vacation_over")
    outbox.tell(paul, "vacation_over")
    clock.advance(minutes=2)
    assert race(*[delivery.send_due] * 4) == [None] * 4
    assert sorted(mail["To"] for mail in smtp.received) == [marie.email, paul.email]


@pytest.mark.django_db(transaction=True)
def test_a_stalled_send_holds_up_no_move_and_no_other_mail(marie, paul, bob, smtp, clock):
    def work():
        delivery.send_due()
        connection.close()

    match = turn_of(marie, bob)
    clock.advance(seconds=1)
    outbox.tell(paul, "vacation_over")
    clock.advance(minutes=2)
    smtp.stalled.add(marie.email)
    with ThreadPoolExecutor(1) as worker:
        running = worker.submit(work)
        try:
            assert smtp.stalling.wait(30)
            wait_for(lambda: smtp.received, what="the other mail")
            assert OutboxItem.objects.filter(user=marie).exists()
            assert end_turn(match).seq > match.seq
            outbox.tell(marie, "vacation_over")
        finally:
            smtp.stalled.clear()
        running.result()
    assert [mail["To"] for mail in smtp.received] == [paul.email, marie.email]
    assert OutboxItem.objects.get().notice.user == marie, "what came during the send waits for the next mail"


def test_with_no_mail_server_each_message_is_a_private_readable_file(settings, tmp_path):
    settings.DATA_DIR, settings.EMAIL_BACKEND = tmp_path, FOLDER_BACKEND
    (tmp_path / "mail").mkdir(mode=0o755)
    django_mail.send_mass_mail([("Hello", f"À toi, {n}", None, ["marie@example.org"]) for n in (1, 2)])
    files = list((tmp_path / "mail").iterdir())
    assert stat.S_IMODE((tmp_path / "mail").stat().st_mode) == 0o700
    assert [stat.S_IMODE(file.stat().st_mode) for file in files] == [0o600, 0o600]
    assert sorted(file.read_text("utf-8").splitlines()[-1] for file in files) == ["À toi, 1", "À toi, 2"]


def test_old_files_are_cleared(settings, tmp_path, clock):
    settings.DATA_DIR, settings.EMAIL_BACKEND = tmp_path, FOLDER_BACKEND
    for body in ("old", "recent"):
        django_mail.send_mail("Hello", body, None, ["marie@example.org"])
        clock.advance(days=16)
    cleanup.clear_old_notices()
    assert [file.read_text().splitlines()[-1] for file in (tmp_path / "mail").iterdir()] == ["recent"]


def test_old_rows_are_cleared(marie, bob, clock, smtp, later):
    smtp.refused.add(marie.email)
    turn_of(marie, bob)
    outbox.tell(marie, "vacation_over")
    later(days=2)
    tables = [OutboxItem, WarnedDeadline, Notice]
    for days, left in [(0, tables), (9, [Notice]), (172, [])]:
        clock.advance(days=days)
        cleanup.clear_old_notices()
        assert [table for table in tables if table.objects.exists()] == left


def test_clearing_just_before_a_slow_deadline_leaves_the_match_and_its_warning(marie, bob, smtp, later):
    match = turn_of(marie, bob, clock="7d")
    smtp.stop()
    later(days=6, hours=22)
    cleanup.clear_old_notices()
    smtp.start()
    later(hours=1)
    assert (fresh(match).status, fresh(match).deadline) == (
        Status.ACTIVE,
        timezone.now() + timedelta(hours=1),
    )
    assert smtp.take(marie)[0]["Subject"].startswith("Time is running out")
