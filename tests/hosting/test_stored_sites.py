"""What a site has stored opens whole: after an upgrade, from a backup, and on PostgreSQL."""

import asyncio
import json
import lzma
import re
import shutil
import sqlite3
from contextlib import closing

import httpx
import pytest
from django.core.management import call_command

from accounts import mentions
from tests.support.server import ROOT, Server, migrated_database
from tests.support.wire import Browser

RELEASES = sorted((ROOT / "tests/fixtures").glob("site-*.sqlite3.xz"))
DUMP = """
import json
from django.apps import apps
models = apps.get_models(include_auto_created=True)
print(json.dumps({m._meta.label: list(m._base_manager.order_by("pk").values()) for m in models}, default=str))
"""


def unpack(release, folder):
    folder.mkdir(exist_ok=True)
    (folder / "tessera.sqlite3").write_bytes(lzma.decompress(release.read_bytes()))
    return folder / "tessera.sqlite3"


RENAMED = {"closed_until": "claimed_until", "lease_until": "claimed_until", "builder": "claim"}
OLD_OUTBOX = ["notifications_alert", "notifications_mailbox", "notifications_mailitem"]
NUMBERED = {"easy": "1", "medium": "5", "strong": "8"}


def rows(database, columns=None):
    """Each table's column names and rows: all of them, or those that an earlier reading had."""
    with closing(sqlite3.connect(database)) as connection:
        if columns is None:
            tables = connection.execute(
                "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
            )
            columns = {
                t: [c[1] for c in connection.execute(f"PRAGMA table_info({t})")] for (t,) in tables.fetchall()
            }
        return columns, {
            table: set(connection.execute(f"SELECT [{'], ['.join(names)}] FROM {table}"))
            for table, names in columns.items()
        }


def readable(tables, table):
    """A table's rows, with players' names where they are stored as ids."""
    names = {str(user[0]): user[4] for user in tables["accounts_user"]}

    def name(found):
        return mentions.CASES[found[2]](names[found[1]])

    def named(value):
        # JSON escapes the brackets.
        mention = r"(?:⟦|\\u27e6)(\d+)([luc]?)(?:⟧|\\u27e7)"
        return re.sub(mention, name, value) if isinstance(value, str) else value

    return {tuple(map(named, row)) for row in tables[table]}


def succeed(server, *command):
    result = server.manage(*command)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def upgraded(release, folder):
    (folder / "tessera.sqlite3").write_bytes(migrated_database(lzma.decompress(release.read_bytes())))
    return folder / "tessera.sqlite3"


def assert_sound(server):
    """The logs and the ledger agree, and a demo account logs in and opens its running matches."""
    server.verify()
    with server, httpx.Client(base_url=server.url, follow_redirects=True, timeout=30) as browser:
        browser.get("/accounts/login/")
        form = {"login": "demo_player", "password": "roll the dice"}
        home = browser.post(
            "/accounts/login/", data=form, headers={"X-CSRFToken": browser.cookies["csrftoken"]}
        )
        matches = set(re.findall(r'href="(/matches/\d+/)"', home.text))
        assert len(matches) > 3
        assert {browser.get(path).status_code for path in matches} == {200}


@pytest.mark.standalone
@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_the_migrations_open_a_released_database_whole(release, tmp_path):
    old = unpack(release, tmp_path / "before")
    columns = rows(old)[0]
    if "tournaments_tournament" in columns:  # Series have a test of their own.
        columns["tournaments_tournament"].remove("repeat")
    columns["accounts_sitesettings"].remove("signups_open")  # Its migration has a test of its own.
    before = rows(old, columns)[1]

    database = upgraded(release, tmp_path)

    # The outbox's tables have a test of their own. Django keeps a model's name in its content type.
    for table in [*OLD_OUTBOX, "django_content_type"]:
        before.pop(table, None)
    _, after = rows(database, {t: [RENAMED.get(c, c) for c in columns[t]] for t in before})
    before["games_seat"] = {
        tuple(NUMBERED.get(value, value) for value in row) for row in before["games_seat"]
    }
    assert len(before.pop("reviews_review")) == len(
        after["reviews_review"]
    )  # Those without grades are queued.
    assert len(before["games_event"]) > 1000
    assert [table for table in before if not readable(before, table) <= readable(after, table)] == []
    assert_sound(Server(tmp_path))


@pytest.mark.standalone
def test_database_2_gets_its_words_back_and_its_running_matches_are_recognised(tmp_path):
    """It has an account called `demo`, whose name had become an id in others' texts."""
    database = upgraded(RELEASES[1], tmp_path)

    with closing(sqlite3.connect(database)) as connection:

        def last(column, table):
            return connection.execute(f"SELECT {column} FROM {table} ORDER BY id DESC").fetchone()[0]

        assert re.fullmatch(r"A demo report about ⟦\d+⟧\.", last("text", "moderation_report"))
        assert json.loads(last("texts", "moderation_announcement"))["en"] == "This is a demo site."
        assert last("reason", "moderation_auditentry") == "A demo forfeit, undone."
        assert last("COUNT(position_key)", "games_match") > 5
        with pytest.raises(sqlite3.IntegrityError):
            connection.execute("UPDATE moderation_auditentry SET reason = ''")


@pytest.mark.standalone
def test_unsent_mail_and_alerts_move_into_the_outbox(tmp_path):
    database, then, later = unpack(RELEASES[1], tmp_path), "'2026-01-01 00:00:00'", "'2099-01-01 00:00:00'"
    with closing(sqlite3.connect(database)) as connection:
        challenges = "SELECT id, user_id, match_id FROM notifications_notice WHERE kind = 'challenge'"
        notice, user, match = connection.execute(challenges).fetchone()
        connection.executescript(f"""
            INSERT INTO notifications_mailbox (user_id, closed_until, failures) VALUES ({user}, {later}, 3);
            INSERT INTO notifications_mailitem
                (user_id, kind, notice_id, match_id, turn_started_at, created_at, due_at)
            VALUES ({user}, 'notice', {notice}, NULL, NULL, {then}, {later}),
                ({user}, 'warning', NULL, {match}, {then}, {then}, {later});
            INSERT INTO notifications_alert (user_id, kind, match_id, created_at, due_at)
            VALUES ({user}, 'challenge', {match}, {then}, {later});
        """)

    succeed(Server(tmp_path), "migrate")

    with closing(sqlite3.connect(database)) as connection:
        items = connection.execute(f"""
            SELECT format, kind, notice_id, match_id, turn_started_at FROM notifications_outboxitem AS item
            LEFT JOIN notifications_receiver AS mail ON mail.id = receiver_id AND paused_until < {later}
            WHERE item.user_id = {user} AND item.created_at = {then} AND due_at < {later} AND NOT seen
        """)
        assert set(items) == {
            (None, "challenge", notice, match, None),
            ("mail", "challenge", notice, match, None),
            ("mail", "warning", None, match, then.strip("'")),
        }


@pytest.mark.standalone
def test_old_tournaments_keep_their_results_and_repeating_ones_become_a_series(tmp_path):
    database = unpack(RELEASES[1], tmp_path)
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript("""
            UPDATE tournaments_tournament SET repeat = 'weekly', name = 'Weekly', game = 'otrixx',
                starts_at = datetime('2099-01-01', (7 * id) || ' days');
            UPDATE tournaments_tournament SET status = 'open' WHERE status = 'active';
            UPDATE tournaments_entrant SET out = 'removed', rank = NULL WHERE rank = 1;
        """)
        order = connection.execute(
            "SELECT id FROM tournaments_entrant WHERE rank ORDER BY rank, id"
        ).fetchall()

    succeed(Server(tmp_path), "migrate")

    with closing(sqlite3.connect(database)) as connection:
        tournaments = connection.execute("""
            SELECT status, old_scoring, series_id, repeat, series.ended_at, remind_at < starts_at
            FROM tournaments_tournament JOIN tournaments_series AS series ON series.id = series_id
        """)
        assert set(tournaments) == {
            ("finished", 1, 1, "weekly", None, None),
            ("open", 0, 1, "weekly", None, 1),
        }
        ranks = connection.execute(
            "SELECT id, rank FROM tournaments_entrant WHERE rank ORDER BY rank, id"
        ).fetchall()
        assert ([(pk,) for pk, _rank in ranks], ranks[0][1]) == (order, 1)


@pytest.mark.standalone
def test_the_migrations_are_up_to_date(db):
    call_command("makemigrations", "--check", "--dry-run")


@pytest.mark.standalone
async def test_a_backup_taken_in_mid_play_restores_with_its_sessions(tmp_path):
    with Server(tmp_path / "live") as live:
        match = live.stage([{"game": "ditic", "seed": 1}])["matches"][0]

        async def play(server, seq, colour, action):
            return (await Browser(server.port, match["sessions"][colour]).act(match["id"], seq, action))[0]

        backup = asyncio.create_task(asyncio.to_thread(succeed, live, "backup", tmp_path / "copy"))
        for move in match["actions"][:-1]:
            if not backup.done():
                assert await play(live, *move) == 200
                await asyncio.sleep(0.02)
        await backup
        assert "already exists" in live.manage("backup", tmp_path / "copy").stderr
        assert "The site is running" in live.manage("restore", tmp_path / "copy").stderr

    succeed(live, "restore", tmp_path / "copy")
    with Server(tmp_path / "live") as restored:
        restored.verify()
        seq = httpx.get(f"{restored.url}/api/v1/matches/{match['id']}").json()["seq"]
        assert seq > match["actions"][0][0]
        assert await play(restored, *next(move for move in match["actions"] if move[0] == seq)) == 200


def change(database, statement):
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute(statement)


@pytest.mark.standalone
def test_an_upgrade_is_backed_up_first_and_fills_no_disk_however_often_it_fails(tmp_path):
    database, site = unpack(RELEASES[-1], tmp_path), Server(tmp_path)
    # Some migrations succeed, and then the one that rebuilds this table fails.
    change(database, "CREATE TABLE new__moderation_report (in_the_way)")
    change(database, "REPLACE INTO games_siteclock (id, paused) VALUES (1, 0)")
    before = rows(database)

    failures = [site.manage("serve", "--port", "0") for _ in range(2)]

    [backup] = (tmp_path / "backups").iterdir()
    assert all(failure.returncode and str(backup) in failure.stdout for failure in failures)
    assert rows(backup / "tessera.sqlite3") == before
    # The old release may have served the site since, so the next attempt needs a new copy.
    change(database, "UPDATE games_siteclock SET served_at = '2020-01-01'")
    change(database, "DROP TABLE new__moderation_report")
    for _ in range(2):
        with site:
            pass
    assert site.log.read_text().count("It is backed up in") == 1
    assert len(list((tmp_path / "backups").iterdir())) == 2
    assert "kind" in rows(database)[0]["games_match"]
    assert not (tmp_path / "upgrade.unfinished").exists()


@pytest.mark.standalone
@pytest.mark.parametrize(
    ("statement", "named"),
    [
        (
            "INSERT INTO django_migrations (app, name, applied) VALUES ('games', '0999_later', '2099-01-01')",
            "0999_later",
        ),
        ("UPDATE games_match SET game = 'chess' WHERE id = 1", "game chess"),
    ],
    ids=["migration", "game"],
)
def test_a_database_from_a_newer_release_is_refused_untouched(tmp_path, statement, named):
    database = unpack(RELEASES[-1], tmp_path)
    change(database, statement)
    before = rows(database)

    [line] = Server(tmp_path).manage("serve", "--port", "0").stderr.splitlines()

    assert "from a newer release" in line
    assert named in line
    assert rows(database) == before


@pytest.mark.standalone
@pytest.mark.skipif(not shutil.which("prlimit"), reason="needs Linux")
def test_a_failed_backup_leaves_nothing_and_stops_an_upgrade(tmp_path):
    database, site = unpack(RELEASES[-1], tmp_path / "data"), Server(tmp_path / "data")
    cramped = Server(site.data_dir, command=("prlimit", "--fsize=100000", *site.command))
    (tmp_path / "empty").mkdir()

    for command in ["backup", tmp_path / "new"], ["backup", tmp_path / "empty"], ["serve", "--port", "0"]:
        assert "The backup to" in cramped.manage(*command).stderr

    assert sorted(path.name for path in tmp_path.iterdir()) == ["data", "empty"]
    assert [*(tmp_path / "empty").iterdir(), *(site.data_dir / "backups").iterdir()] == []
    assert "kind" not in rows(database)[0]["games_match"]


@pytest.mark.services
def test_a_site_moves_from_sqlite_to_postgresql_unchanged(tmp_path, postgres):
    database = upgraded(RELEASES[-1], tmp_path)
    old, new = Server(tmp_path), Server(tmp_path, DATABASE_URL=postgres.url)

    succeed(new, "import_sqlite", database)

    before, after = (json.loads(succeed(site, "shell", "-v0", "-c", DUMP)) for site in (old, new))
    assert after == before
    assert "already holds a site" in new.manage("import_sqlite", database).stderr
    assert_sound(new)
    assert new.stage([{"game": "otrixx", "seed": 1}])["matches"][0]["id"] > len(before["games.Match"])
