"""Throwaway PostgreSQL and Redis servers on free loopback ports.

`python -m tests.support.services COMMAND...` runs a command with both, as `make test-services` does.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg
import redis

from tests.support.server import free_port, wait_for

HINT = "This needs PostgreSQL and Redis. On Debian: sudo apt-get install postgresql redis-server"


def program(name):
    # Debian keeps PostgreSQL's server programs off the PATH.
    found = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return str(found[-1]) if found else shutil.which(name)


def installed():
    return all(program(name) for name in ("initdb", "postgres", "redis-server"))


class Service:
    """Started by `with`; can be stopped abruptly and started again on the same port and data."""

    user = None
    stop_signal = signal.SIGKILL

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="tessera-service-"))
        self.port = free_port()
        self.prepare()
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        pass

    def start(self):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                self.command(), user=self.user, cwd=self.folder, stdout=log, stderr=log
            )
        wait_for(self._is_up, what=type(self).__name__)

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()

    def _is_up(self):
        assert self.process.poll() is None, (self.folder / "log").read_text()
        try:
            self.ping()
        except (psycopg.OperationalError, redis.RedisError):
            return False
        return True


class Postgres(Service):
    user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
    stop_signal = signal.SIGQUIT  # No clean shutdown: the next start recovers as from a crash.

    def __init__(self, *, durable=True, copy_of=None):
        self.durable, self.copy_of = durable, copy_of

    @property
    def url(self):
        return f"postgres://tessera@127.0.0.1:{self.port}/postgres"

    def prepare(self):
        if self.user:
            shutil.chown(self.folder, self.user)
        if self.copy_of:
            subprocess.run(["cp", "-a", self.copy_of.folder / "data", self.folder], check=True)
            return
        options = ["--username=tessera", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync"]
        subprocess.run(
            [program("initdb"), *options, "data"],
            user=self.user,
            cwd=self.folder,
            check=True,
            capture_output=True,
        )

    def command(self):
        options = {
            "port": self.port,
            "listen_addresses": "127.0.0.1",
            "unix_socket_directories": "",
            "fsync": self.durable,
        }
        return [program("postgres"), "-D", "data", *(f"--{name}={value}" for name, value in options.items())]

    def ping(self):
        psycopg.connect(self.url).close()


class Redis(Service):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return [program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def ping(self):
        with redis.Redis.from_url(self.url) as client:
            client.ping()


if __name__ == "__main__":
    if not installed():
        sys.exit(HINT)
    with Postgres(durable=False) as postgres, Redis() as cache:
        urls = {"TEST_DATABASE_URL": postgres.url, "TEST_REDIS_URL": cache.url}
        sys.exit(subprocess.run(sys.argv[1:], env={**os.environ, **urls}).returncode)
