"""A real `manage.py serve` in a subprocess, on loopback, which a test can kill and restart."""

import fcntl
import functools
import hashlib
import json
import os
import socket
import subprocess
import sys
import sysconfig
import tempfile
import time
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FIXED_DICE = {"DJANGO_SETTINGS_MODULE": "tests.browser.server_settings", "PYTHONPATH": str(ROOT)}
VERIFY = """from django.core.management import call_command
call_command("verify_matches"); call_command("rebuild_ratings", "--check")"""
SOURCE_FOLDERS = ("accounts", "config", "games", "templates")
KEPT_DATABASES = ROOT / ".databases_cache"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, seconds=30, what="the condition"):
    give_up = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


@functools.cache
def migrated_database(original=b""):
    """A SQLite database after `migrate`. That takes seconds, so it is kept until the code changes."""
    kept = KEPT_DATABASES / hashlib.sha256(original).hexdigest()
    kept.mkdir(parents=True, exist_ok=True)
    database = kept / f"{_code_digest()}.sqlite3"
    with (kept / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not database.exists():
            for stale in kept.glob("*.sqlite3"):
                stale.unlink()
            with tempfile.TemporaryDirectory(dir=kept) as folder:
                Path(folder, "tessera.sqlite3").write_bytes(original)
                result = Server(folder).manage("migrate")
                assert result.returncode == 0, result.stderr
                Path(folder, "tessera.sqlite3").rename(database)
        return database.read_bytes()


def _code_digest():
    """Of all the code and the libraries' versions, since a migration may import anything."""
    sources = sorted(path for folder in SOURCE_FOLDERS for path in (ROOT / folder).rglob("*.py"))
    libraries = sorted(os.listdir(sysconfig.get_path("purelib")))
    return hashlib.sha256(repr([libraries, sources, *map(Path.read_bytes, sources)]).encode()).hexdigest()


def session_of(response):
    """The name and the value of the session cookie that a real server has set."""
    return next((name, value) for name, value in response.cookies.items() if name.startswith("sessionid-"))


class Server:
    """`serve`, with these further arguments and environment variables."""

    source = ROOT

    def __init__(
        self, data_dir, *arguments, command=(sys.executable, str(ROOT / "manage.py")), cwd=None, **environment
    ):
        self.data_dir = Path(data_dir)
        self.data_dir.mkdir(parents=True, exist_ok=True)
        self.cwd = cwd or self.data_dir
        self.command, self.arguments = command, arguments
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.data_dir / f"server-{self.port}.log"
        self.environment = {
            **os.environ,
            **dict.fromkeys(["DATABASE_URL", "REDIS_URL", "EMAIL_URL", "TESSERA_BASE_URL"], ""),
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "TESSERA_DATA_DIR": str(data_dir),
            # Under a limit on file size, Python would leave bytecode that is cut short.
            "PYTHONDONTWRITEBYTECODE": "1",
            **environment,
        }
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()

    def start(self):
        """A new SQLite site gets a copy of a migrated database, since migrating takes seconds."""
        database = self.data_dir / "tessera.sqlite3"
        if not (
            database.exists() or self.environment["DATABASE_URL"] or "TEST_DATABASE_NAME" in self.environment
        ):
            database.write_bytes(self._new_database())
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, *self._arguments()],
                env=self.environment,
                cwd=self.cwd,
                stdout=log,
                stderr=log,
            )
        try:
            wait_for(self._answers, 120, "the server")
        except BaseException:
            self.kill()
            raise

    def kill(self):
        self.process.kill()
        self.process.wait()

    def manage(self, *arguments):
        """Run a command on this server's data."""
        return subprocess.run(
            [*self.command, *arguments],
            env=self.environment,
            cwd=self.cwd,
            capture_output=True,
            text=True,
            timeout=120,
        )

    def verify(self):
        """The matches agree with their logs, and the ratings with the results."""
        result = self.manage("shell", "-v0", "-c", VERIFY)
        assert result.returncode == 0, result.stdout + result.stderr

    def stage(self, matches=(), people=0):
        """Starts matches, each given as the terms of `stage.stage`, and signs further people in."""
        result = subprocess.run(
            [sys.executable, "-m", "tests.support.stage"],
            input=json.dumps({"matches": list(matches), "people": people}),
            env=self.environment,
            cwd=self.source,
            capture_output=True,
            text=True,
        )
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)

    def _new_database(self):
        return migrated_database()

    def _arguments(self):
        return ["serve", "--port", str(self.port), *self.arguments]

    def _answers(self):
        assert self.process.poll() is None, self.log.read_text()
        # Not with httpx, which would load every root certificate for each try.
        with suppress(OSError, HTTPException), closing(HTTPConnection("127.0.0.1", self.port, 2)) as http:
            http.request("GET", "/static/live/live.js")
            http.getresponse().read()
            return True
        return False


class Worker(Server):
    """A lone `worker`."""

    def _arguments(self):
        return ["worker"]

    def _answers(self):
        assert self.process.poll() is None, self.log.read_text()
        return "is running" in self.log.read_text()
