"""After a backup is restored, nothing from before it passes for current."""

import re
import shutil
import sqlite3
from contextlib import closing

import pytest
from django.core.cache import cache
from django.db import connection

from config.backups import copying, sqlite
from config.cache import SharedCache
from games.live import frames, restores, stamps
from games.live.sockets import RELOAD
from games.models import SiteClock
from games.services import uptime
from tests.support.matches import fresh, start_match, to_act

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="The data folder holds no database")


@pytest.fixture(autouse=True)
def _started(db, settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()
    monkeypatch.setattr(restores, "_generation", "")
    restores.check_for_restore()


def start_again():
    """Whether it was taken for a restore."""
    before = restores.generation()
    restores.check_for_restore()
    return restores.generation() != before


def restore():
    SiteClock.objects.update(storage_id="another")
    assert start_again()


def test_only_a_restore_begins_a_generation_and_empties_the_cache():
    cache.set("standings:1:7:en", "from before")

    assert not start_again()
    assert cache.get("standings:1:7:en") == "from before"
    restore()
    assert cache.get("standings:1:7:en") is None
    assert not start_again()


@on_sqlite
@pytest.mark.parametrize("ignored", ["nothing", restores.MARKER_FILENAME])
def test_a_copy_of_the_data_folder_is_noticed(settings, tmp_path, ignored):
    marker = settings.DATA_DIR / restores.MARKER_FILENAME
    made_at, aside = marker.stat().st_ctime_ns, settings.DATA_DIR.rename(tmp_path / "aside")
    while not marker.exists() or marker.stat().st_ctime_ns == made_at:  # File times move in steps.
        shutil.rmtree(settings.DATA_DIR, ignore_errors=True)
        shutil.copytree(aside, settings.DATA_DIR, ignore=shutil.ignore_patterns(ignored))
        noticed = start_again()

    assert noticed


@on_sqlite
@pytest.mark.django_db(transaction=True)
def test_a_backup_is_noticed_even_in_the_same_file_and_each_time(tmp_path):
    copying.copy_site(tmp_path / "backup")
    assert not start_again()

    for _ in range(2):
        with closing(sqlite3.connect(tmp_path / "backup" / sqlite.FILENAME)) as backup:
            backup.backup(connection.connection)
        assert start_again()


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has no dumps")
def test_a_table_that_was_loaded_again_is_noticed():
    row = SiteClock.objects.get()
    with connection.cursor() as cursor:
        cursor.execute(f"TRUNCATE {SiteClock._meta.db_table}")
    row.save()

    assert start_again()


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has no cluster")
def test_a_host_that_hides_its_cluster_does_not_stop_the_site(monkeypatch):
    monkeypatch.setattr(restores, "CLUSTER_AND_TIMELINE", "SELECT a_function_that_is_missing()")

    assert [start_again(), start_again()] == [True, False]


@pytest.mark.standalone
def test_a_running_server_follows_one_that_has_begun_a_generation():
    SiteClock.objects.update(generation="newer")
    uptime.record_server_heartbeat()

    assert restores.generation() == "newer"


@pytest.mark.standalone
@pytest.mark.parametrize("with_javascript", [True, False])
def test_a_move_from_an_earlier_page_is_not_played(client_for, alice, bob, with_javascript):
    match = start_match("ditic", [alice, bob])
    client, address = client_for(to_act(match)), match.get_absolute_url()

    def move_from(page):
        move = {"seq": match.seq, "action": min(match.state.legal())}
        if with_javascript:
            headers = {restores.HEADER: re.search(r'data-generation="(\w+)"', page)[1]}
            return client.post(f"{address}act/", move, headers=headers)
        named = re.search(r'name="generation" value="(\w+)"><input type="hidden" name="seq"', page)[1]
        return client.post(f"{address}act/", move | {"generation": named})

    earlier = client.get(address).text
    restore()

    assert "Nothing was changed" in move_from(earlier).text
    assert fresh(match).seq == match.seq
    move_from(client.get(address).text)
    assert fresh(match).seq > match.seq


@pytest.mark.standalone
def test_a_poll_from_an_earlier_page_is_told_so_even_at_the_same_revision(client_for, alice, bob):
    match = start_match("ditic", [alice, bob])
    query = {"stamp": stamps.stamp_for(alice), "match": match.pk, "revision": match.revision}
    headers = {restores.HEADER: restores.generation()}
    restore()

    assert client_for(alice).get("/poll/", query, headers=headers).json() == [frames.RESTORED]


@pytest.mark.standalone
async def test_an_earlier_page_is_sent_away_even_if_its_match_is_gone(open_page, alice, monkeypatch):
    stamp = stamps.stamp_for(alice)
    monkeypatch.setattr(restores, "_generation", "newer")

    page = await open_page(f"/ws/matches/404/?stamp={stamp}", alice)

    assert await page.closed() == RELOAD


@pytest.mark.services
def test_emptying_the_cache_leaves_other_sites_keys(settings):
    ours, theirs = (SharedCache(settings.REDIS_URL, {"KEY_PREFIX": name}) for name in ("ours", "theirs"))
    ours.set("key", 1)
    theirs.set("key", 2)

    ours.clear()

    assert [ours.get("key"), theirs.get("key")] == [None, 2]
