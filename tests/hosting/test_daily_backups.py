"""The site backs itself up, keeps a bounded history, and says so when it cannot."""

import io
import os
import stat
import zipfile
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.urls import reverse

from config.backups import automatic, copying, sqlite
from games.hosting import daily_backup, download
from games.moderation.models import Act, AuditEntry
from games.notifications import texts
from games.notifications.models import Notice, OutboxItem
from tests.support.moderation import make_moderator
from tests.support.people import PASSWORD, make_user

MONDAY = datetime(2027, 1, 4, 0, 5, tzinfo=UTC)


@pytest.fixture
def time():
    with time_machine.travel(MONDAY, tick=False) as traveller:
        yield traveller


@pytest.fixture
def small_copies(backups, monkeypatch, alice):
    """Each takes 1,000 bytes, and no time."""
    monkeypatch.setattr(sqlite, "size", lambda: 1000)
    monkeypatch.setattr(sqlite, "copy_to", lambda to: (to / sqlite.FILENAME).write_bytes(bytes(1000 - 64)))
    monkeypatch.setattr(sqlite, "check", lambda folder: set())


def names(folder):
    return sorted(path.name for path in folder.glob("*") if path.is_dir())


def pass_days(time, days):
    for _ in range(days):
        daily_backup.make_if_due()
        automatic.expire()
        time.shift(timedelta(days=1))


def test_the_first_copy_follows_the_first_account_and_is_private_and_checked(db, backups, time, settings):
    (settings.DATA_DIR / "secret_key").write_text("key")
    daily_backup.make_if_due()
    assert names(backups) == []

    make_user("alice")
    daily_backup.make_if_due()
    daily_backup.make_if_due()

    assert names(backups) == ["daily-2027-01-04"]
    copy = backups / "daily-2027-01-04"
    assert {file.name for file in copy.iterdir()} == {"secret_key", "site_id", copying.database().FILENAME}
    private = [copy, copy / "secret_key", copy / copying.database().FILENAME]
    assert {stat.S_IMODE(path.stat().st_mode) & 0o077 for path in private} == {0}
    assert ("games", "0001_initial") in copying.database().check(copy)


@pytest.mark.standalone
def test_copies_are_thinned_with_age_and_none_outlives_what_the_privacy_page_says(
    small_copies, backups, time, client
):
    for name in ["before-upgrade-2027-01-04-000000", "before-restore-2027-01-04-000000", "2020-01-01-000000"]:
        (backups / name).mkdir(parents=True)

    pass_days(time, 60)
    assert len(names(backups)) == 3 + 15
    pass_days(time, 1)

    mondays = ["01-11", "01-18", "01-25", "02-01", "02-08", "02-15", "02-22"]
    last_week = ["02-27", "02-28", "03-01", "03-02", "03-03", "03-04", "03-05"]
    assert names(backups) == ["2020-01-01-000000", *(f"daily-2027-{day}" for day in mondays + last_week)]
    assert "automatic backups after 60 days" in client.get("/privacy/").text


@pytest.mark.standalone
def test_a_site_that_was_off_for_months_keeps_its_last_copy_until_it_has_another(small_copies, backups, time):
    pass_days(time, 2)
    time.shift(timedelta(days=100))
    automatic.expire()
    assert names(backups) == ["daily-2027-01-05"]
    pass_days(time, 1)
    assert names(backups) == ["daily-2027-04-16"]


@pytest.mark.standalone
def test_off_makes_none_and_lets_the_old_ones_expire(small_copies, backups, time, settings):
    pass_days(time, 1)
    settings.DAILY_BACKUPS = False
    pass_days(time, 60)
    assert names(backups) == []


@pytest.mark.standalone
@pytest.mark.parametrize(
    ("free", "days"),
    [(1000, [4, 5, 6, 7]), (999, [5, 6, 7]), (-1000, [6, 7]), (-1001, [4, 5, 6])],
    ids=["room", "one goes", "all but the last go", "none goes in vain"],
)
def test_old_copies_make_room(small_copies, backups, time, free_space, free, days):
    pass_days(time, 3)
    free_space(automatic.SPARE_BYTES + free)
    daily_backup.make_if_due()
    assert names(backups) == [f"daily-2027-01-0{day}" for day in days]
    assert bool(daily_backup.failure()) == (7 not in days)


@pytest.mark.standalone
def test_two_sites_that_share_a_folder_each_have_their_own(small_copies, backups, time, settings):
    daily_backup.make_if_due()
    settings.SECRET_KEY = "another site"
    assert download.offered() is None
    daily_backup.make_if_due()
    assert names(backups) == ["daily-2027-01-04", download.offered().folder.name]


@pytest.mark.standalone
def test_only_the_site_s_own_automatic_copies_are_ever_deleted(
    small_copies, time, settings, tmp_path, caplog
):
    settings.BACKUP_DIR = disk = tmp_path / "usb"
    for name in ["daily-2020-01-01", "before-upgrade-2020-01-01-000000", "incomplete-downloads"]:
        (disk / name).mkdir(parents=True)
    pass_days(time, 2)
    settings.SECRET_KEY = "a new machine, before the restore"
    copying.copy_site(disk / "daily-2020-01-02")
    kept = names(disk)
    (disk / f"{copying.INCOMPLETE}killed").mkdir()
    (disk / f"{copying.INCOMPLETE}no-folder").touch()
    for path in disk.iterdir():
        os.utime(path, (0, 0))

    time.shift(timedelta(days=100))
    automatic.expire()

    assert names(disk) == kept
    assert "no-folder cannot be deleted" in caplog.text


@pytest.mark.standalone
def test_a_disk_that_is_not_mounted_is_told_to_staff_once_and_mends_by_itself(
    small_copies, time, settings, tmp_path, client_for
):
    settings.BACKUP_DIR = disk = tmp_path / "usb" / "tessera"
    mona = make_moderator("mona")
    mona.uses_alerts = True
    mona.save()

    pass_days(time, 2)

    assert not disk.parent.exists()
    [notice] = Notice.objects.all()
    assert (notice.user, notice.path) == (mona, "/admin/")
    assert "daily backup failed" in texts.words(notice)
    assert OutboxItem.objects.get().kind == "backup_failed"
    page = client_for(mona).get("/admin/").text
    assert "Connect the disk" in page and str(disk) not in page

    daily_backup.make_if_due()
    disk.mkdir(parents=True)
    time.shift(timedelta(minutes=15))
    daily_backup.make_if_due()
    assert names(disk) == ["daily-2027-01-06"]
    assert not Notice.objects.exists() and not daily_backup.failure()


@pytest.mark.standalone
def test_a_damaged_copy_is_never_counted_as_good(backups, alice, monkeypatch):
    def copy_badly(folder, copy_to=sqlite.copy_to):
        copy_to(folder)
        with (folder / sqlite.FILENAME).open("r+b") as file:
            file.seek(-4096, io.SEEK_END)
            file.write(bytes(4096))

    monkeypatch.setattr(sqlite, "copy_to", copy_badly)
    daily_backup.make_if_due()
    assert names(backups) == []
    assert "the database" in str(daily_backup.failure().error)


@pytest.mark.standalone
def test_a_superuser_downloads_the_last_copy_after_giving_their_password(
    small_copies, client_for, monkeypatch
):
    client, address = client_for(make_user("ada", is_superuser=True)), reverse("download_backup")
    assert address not in client.get("/admin/").text
    daily_backup.make_if_due()
    assert address in client.get("/admin/").text

    asked = client.post(address)
    assert "reauthenticate" in asked.url
    assert client.post(asked.url, {"password": PASSWORD}).url == address
    response = client.post(address, headers={"Accept-Encoding": "gzip"})

    assert zipfile.ZipFile(io.BytesIO(response.content)).namelist() == ["site_id", sqlite.FILENAME]
    assert "no-store" in response["Cache-Control"]
    assert AuditEntry.objects.get().act == Act.DOWNLOAD_BACKUP
    assert "Downloaded a backup" in client.get("/admin/").text
    monkeypatch.setattr(download, "MAX_BYTES", 999)
    assert "cannot be downloaded here" in client.post(address).text
