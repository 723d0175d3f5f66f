"""What cannot start says why, in one line that holds no secret."""

import json
import shutil
import sys

import pytest

from tests.support.server import ROOT, Server, free_port, migrated_database

pytestmark = pytest.mark.standalone

UNREADABLE = "cannot be read as a URL"


def refusal(server):
    result = server.manage("serve", "--port", "0")
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    return line


@pytest.mark.parametrize(
    ("name", "value", "hint"),
    [
        ("DATABASE_URL", "mysql://secret@localhost/db", "DATABASE_URL must begin with postgres://"),
        ("DATABASE_URL", "postgres://me:secret@127.0.0.1:{port}/db", "Check DATABASE_URL"),
        ("DATABASE_URL", "postgres://me:secret/1@127.0.0.1/db", f"DATABASE_URL {UNREADABLE}"),
        ("DATABASE_URL", "postgres://me:secret#1@127.0.0.1:{port}/db", "Check DATABASE_URL"),
        ("REDIS_URL", "redis://:secret/1@127.0.0.1/0", f"REDIS_URL {UNREADABLE}"),
        ("EMAIL_URL", "smtp://me:secret#1@127.0.0.1:25", f"EMAIL_URL {UNREADABLE}"),
        ("EMAIL_URL", "smtp://me:secret@", "EMAIL_URL must name a host"),
        ("TESSERA_BASE_URL", "https://example.org/games", "must be a site's root"),
        ("TESSERA_BASE_URL", "https://me:secret@example.org", "must be a site's root"),
        ("TESSERA_BASE_URL", "https://example.org:port", f"TESSERA_BASE_URL {UNREADABLE}"),
        ("TESSERA_TRUSTED_PROXIES", "many", "TESSERA_TRUSTED_PROXIES must be a whole number"),
        ("TESSERA_FROM_EMAIL", "a@example.org, b@example.org", "TESSERA_FROM_EMAIL must be one address"),
    ],
    ids=lambda value: value.replace("secret", "")[:30],
)
def test_a_bad_setting_is_named(name, value, hint, tmp_path):
    line = refusal(Server(tmp_path, **{name: value.format(port=free_port())}))
    assert hint in line
    assert "secret" not in line


def read_settings(folder, *names, **environment):
    show = (
        f"import json, config.settings as s; print(json.dumps([getattr(s, name, None) for name in {names}]))"
    )
    result = Server(folder, command=(sys.executable, "-c", show), cwd=ROOT, **environment).manage()
    return json.loads(result.stdout or result.stderr)


def test_settings_are_read_as_they_are_written(tmp_path):
    key, hosts, database = read_settings(
        tmp_path,
        "SECRET_KEY",
        "ALLOWED_HOSTS",
        "DATABASES",
        TESSERA_SECRET_KEY="$HOME",
        TESSERA_ALLOWED_HOSTS="a.org, b.org",
        DATABASE_URL="postgres://me:a%2Fb%23c@db.invalid/games?application_name=a@b",
    )
    assert (key, hosts[-2:], database["default"]["PASSWORD"]) == ("$HOME", ["a.org", "b.org"], "a/b#c")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "postgres://me:p[a]ss@db.invalid/games"),
        ("DATABASE_URL", "postgres://db.invalid?user=me@host&dbname=games"),
        ("DATABASE_URL", "postgres://a.invalid:5432,b.invalid:5432/games"),
        ("REDIS_URL", "redis://cache.invalid:6379?password=a@b"),
        ("REDIS_URL", "unix:///nowhere/redis@tessera/redis.sock"),
    ],
)
def test_unusual_urls_are_accepted(tmp_path, name, value):
    assert read_settings(tmp_path, name, **{name: value}) == [value]


@pytest.mark.parametrize(
    ("url", "mode"),
    [
        ("postgres://db.invalid/games", "require"),
        ("postgres://localhost/games?host=db.invalid", "require"),
        ("postgres://db.invalid/games?sslmode=disable", "disable"),
        ("postgres://localhost/games", None),
        ("postgres://[::1]:5432/games", None),
    ],
)
def test_a_database_on_another_machine_needs_tls_unless_its_url_says_otherwise(tmp_path, url, mode):
    [databases] = read_settings(tmp_path, "DATABASES", DATABASE_URL=url)
    assert databases["default"]["OPTIONS"].get("sslmode") == mode


@pytest.mark.parametrize(
    ("url", "port", "implicit"),
    [
        ("smtps://mail.invalid", 465, True),
        ("smtps://mail.invalid:465", 465, True),
        ("smtps://mail.invalid:587", 587, True),
        ("smtp+ssl://mail.invalid", 465, True),
        ("smtp+tls://mail.invalid:587", 587, False),
    ],
)
def test_a_mail_url_chooses_its_kind_of_tls(tmp_path, url, port, implicit):
    found = read_settings(tmp_path, "EMAIL_PORT", "EMAIL_USE_SSL", "EMAIL_USE_TLS", EMAIL_URL=url)
    assert [found[0], *map(bool, found[1:])] == [port, implicit, not implicit]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("raise RuntimeError('built for X86_V2,\\nwhich this machine lacks')", "X86_V2, which this machine"),
        ("import os, signal; os.kill(os.getpid(), signal.SIGILL)", "Illegal instruction"),
    ],
    ids=["refuses", "crashes"],
)
def test_an_unusable_numpy_is_named(tmp_path, source, cause):
    (tmp_path / "numpy.py").write_text(source)
    line = refusal(Server(tmp_path / "data", PYTHONPATH=str(tmp_path)))
    assert "numpy does not work" in line
    assert cause in line


def test_a_file_that_is_no_database_is_named(tmp_path):
    (tmp_path / "tessera.sqlite3").write_text("Something else. " * 100)
    assert "not a database" in refusal(Server(tmp_path))


@pytest.mark.skipif(not shutil.which("prlimit"), reason="needs Linux")
@pytest.mark.parametrize("room", [0, 50_000])
def test_a_full_disk_is_named_and_the_site_starts_once_there_is_room(tmp_path, room):
    site = Server(tmp_path)
    line = refusal(Server(tmp_path, command=("prlimit", f"--fsize={room}", *site.command)))
    assert str(tmp_path) in line
    assert "disk" in line
    with site:
        assert (tmp_path / "secret_key").read_text()


@pytest.mark.skipif(not shutil.which("prlimit"), reason="needs Linux")
def test_a_script_that_a_full_disk_cut_short_is_written_again(tmp_path):
    site, room = Server(tmp_path), 100_000

    def cut_short():
        return [path for path in (tmp_path / "static").rglob("*") if path.stat().st_size == room]

    (tmp_path / "tessera.sqlite3").write_bytes(migrated_database())
    assert "disk" in refusal(Server(tmp_path, command=("prlimit", f"--fsize={room}", *site.command)))
    assert cut_short()
    with site:
        assert cut_short() == []
