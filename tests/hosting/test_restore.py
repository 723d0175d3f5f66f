"""`restore` puts a whole backup in place or changes nothing, and keeps what it replaces."""

import lzma
import os
import shutil
import signal
import sqlite3
import sys
from contextlib import closing

import psycopg
import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from config import datadir
from config.backups import sqlite
from tests.support.server import ROOT, Server

RELEASES = sorted((ROOT / "tests/fixtures").glob("site-*.sqlite3.xz"))
NAMES = "SELECT username FROM accounts_user"
RENAME = "UPDATE accounts_user SET username = 'newer' WHERE id = 1"


def released_backup(release, folder, key="old key"):
    """As that release's `backup` left it."""
    folder.mkdir()
    (folder / sqlite.FILENAME).write_bytes(lzma.decompress(release.read_bytes()))
    (folder / "secret_key").write_text(key)
    return folder


def contents(folder):
    with closing(sqlite3.connect(folder / sqlite.FILENAME)) as database:
        return list(database.iterdump()), (folder / "secret_key").read_text()


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def crashed_site(folder):
    """A site that was killed, whose last change is only in its `-wal` file."""
    running = released_backup(RELEASES[-1], folder.with_name("running"), "new key")
    with closing(sqlite3.connect(running / sqlite.FILENAME, isolation_level=None)) as database:
        database.execute("PRAGMA journal_mode=WAL")
        database.execute(RENAME)
        shutil.copytree(running, folder)
    assert (folder / f"{sqlite.FILENAME}-wal").stat().st_size
    return contents(running)


@pytest.fixture
def data(tmp_path, settings, monkeypatch):
    """The data folder that `restore` works on in this process."""
    settings.DATA_DIR = tmp_path / "data"
    monkeypatch.setitem(connection.settings_dict, "NAME", settings.DATA_DIR / sqlite.FILENAME)
    return settings.DATA_DIR


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_each_release_s_backup_replaces_a_crashed_site_which_is_kept_whole(release, data, tmp_path):
    backup, replaced = released_backup(release, tmp_path / "backup"), crashed_site(data)
    untouched = files(backup)

    call_command("restore", backup)

    assert files(backup) == untouched
    assert contents(data) == contents(backup)
    [kept] = (data / "backups").iterdir()
    assert kept.name.startswith("before-restore-")
    assert contents(kept) == replaced


def test_a_hand_copied_data_folder_is_found_by_name_and_keeps_its_last_change(data, tmp_path, settings):
    expected = crashed_site(tmp_path / "copied")
    data.mkdir()
    settings.BACKUP_DIR = tmp_path
    call_command("restore", "copied")
    assert contents(data) == expected


@pytest.mark.parametrize("inside", [".", "backup"], ids=["as downloaded", "zipped again"])
def test_a_zip_file_replaces_a_database_that_cannot_be_opened(data, tmp_path, inside):
    backup = released_backup(RELEASES[-1], tmp_path / "backup")
    archive = shutil.make_archive(
        tmp_path / "a copy (1)", "zip", backup if inside == "." else tmp_path, inside
    )
    data.mkdir()
    (data / sqlite.FILENAME).write_text("Damaged. " * 1000)

    call_command("restore", archive)

    assert contents(data) == contents(backup)
    assert next(data.glob(f"backups/before-restore-*/{sqlite.FILENAME}")).read_text().startswith("Damaged.")


def spoil(backup, fault):
    """Returns what to restore."""
    database = backup / sqlite.FILENAME
    match fault:
        case "cut short" | "empty":
            os.truncate(database, 0 if fault == "empty" else database.stat().st_size // 2)
        case "newer":
            with closing(sqlite3.connect(database)) as copy, copy:
                copy.execute(
                    "INSERT INTO django_migrations VALUES (NULL, 'games', '0999_later', '2099-01-01')"
                )
        case "half a zip":
            archive = shutil.make_archive(backup, "zip", backup)
            os.truncate(archive, 5000)
            return archive
        case "from PostgreSQL":
            database.rename(backup / "tessera.pgdump")
        case "the folder above":
            return backup.parent
        case "mistyped":
            return backup / "nowhere"
    return backup


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("cut short", "malformed|damaged"),
        ("empty", "holds no Tessera site"),
        ("newer", "newer release, with the migration games.0999_later"),
        ("half a zip", "nor a whole zip file"),
        ("from PostgreSQL", "Set DATABASE_URL"),
        ("the folder above", "Name the folder of one backup"),
        ("mistyped", "no such folder or file"),
    ],
)
def test_a_bad_backup_is_named_and_changes_nothing(data, tmp_path, fault, cause):
    before = files(released_backup(RELEASES[-1], data))
    with pytest.raises(CommandError, match=f"({cause}).*Nothing was changed"):
        call_command("restore", spoil(released_backup(RELEASES[0], tmp_path / "backup"), fault))
    assert files(data) == before


KILLED_BEFORE_THE_KEY = f"""
import os, signal, sys
sys.path.insert(0, {str(ROOT)!r})
from config.cli import main

def kill(event, arguments):
    if event == "os.rename" and str(arguments[1]).endswith("secret_key"):
        os.kill(os.getpid(), signal.SIGKILL)

sys.addaudithook(kill)
main()
"""


def killed_half_way(site, backup):
    """The database has been replaced, and the key has not."""
    doomed = Server(site.data_dir, command=(sys.executable, "-c", KILLED_BEFORE_THE_KEY))
    doomed.environment = site.environment
    assert doomed.manage("restore", backup).returncode == -signal.SIGKILL
    assert "a restore did not finish" in site.manage("serve", "--port", "0").stderr


def test_a_restore_that_is_killed_half_way_stops_the_site_until_it_is_run_again(data, tmp_path, capsys):
    backup, replaced = released_backup(RELEASES[0], tmp_path / "backup"), crashed_site(data)
    killed_half_way(Server(data), backup)

    call_command("restore", backup)

    [kept] = (data / "backups").iterdir()
    assert str(kept) in capsys.readouterr().out
    assert (contents(data), contents(kept)) == (contents(backup), replaced)
    assert not (data / datadir.RESTORE_MARKER).exists()


@pytest.mark.skipif(os.geteuid() != 0, reason="needs root")
def test_root_may_not_fill_another_user_s_data_folder(data, tmp_path):
    data.mkdir()
    shutil.chown(data, "nobody")
    with pytest.raises(CommandError, match="Run this as nobody"):
        call_command("restore", tmp_path)


@pytest.mark.services
def test_on_postgresql_an_upgrade_is_backed_up_and_a_restore_undoes_all_since(tmp_path, postgres):
    site = Server(tmp_path / "data", DATABASE_URL=postgres.url, TESSERA_BACKUP_DIR="")

    def query(statement):
        with psycopg.connect(postgres.url) as database:
            cursor = database.execute(statement)
            return cursor.description and cursor.fetchall()

    query("CREATE SCHEMA other; CREATE TABLE other.kept AS SELECT 1 AS number")
    site.manage("migrate", "mfa", "0002").check_returncode()
    pending = "django_migrations WHERE app = 'mfa' AND name LIKE '0003%'"
    site.stage(people=1)
    names = query(NAMES)
    with site:
        [backup] = site.data_dir.glob("backups/before-upgrade-*")
        elsewhere = Server(tmp_path / "elsewhere", DATABASE_URL=postgres.url)
        assert "The site is running" in elsewhere.manage("restore", backup).stderr
    query("UPDATE accounts_user SET username = 'newer'; UPDATE other.kept SET number = 2")
    query("CREATE TABLE added_since (owner bigint REFERENCES accounts_user)")

    killed_half_way(site, backup)
    assert site.manage("restore", backup).stderr == ""

    assert (query(NAMES), query(f"SELECT 1 FROM {pending}")) == (names, [])
    assert query("SELECT to_regclass('added_since'), * FROM other.kept") == [(None, 2)]
    assert query("SELECT count(*) FROM pg_trigger WHERE tgname LIKE 'audit%'") == [(2,)]
    [kept] = site.data_dir.glob("backups/before-restore-*")
    assert site.manage("restore", kept).stderr == ""
    assert query(NAMES) == [("newer",)]

    # On a new machine, whose database has something else in it.
    query("DROP SCHEMA public CASCADE; CREATE SCHEMA public; CREATE TABLE recipes ()")
    assert "has tables, but no Tessera site" in elsewhere.manage("restore", backup).stderr
    query("DROP TABLE recipes")
    assert elsewhere.manage("restore", backup).stderr == ""
    assert query(NAMES) == names
