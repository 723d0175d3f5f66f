"""The guide's units and its `site` helper, under a real systemd."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig

import httpx
import psycopg
import pytest

from tests.support.server import ROOT, free_port, wait_for
from tests.support.systemd import MANAGER, Machine

pytestmark = pytest.mark.services

UNITS = sorted((ROOT / "docs/deploy").glob("*.service"))
PORT = free_port()
SERVER, WORKER = f"tessera@{PORT}", "tessera-worker"

# Our Python, packages and code stand in for an installed copy. Their own folders may be in a hidden home.
TESSERA = f"""#!/bin/sh
export LD_LIBRARY_PATH=/opt/python/lib PYTHONPATH=/opt/code:/opt/packages
exec /opt/python/bin/python3.{sys.version_info.minor} -c 'from config.cli import main; main()' "$@"
"""

# Prints the signal that ended its child: its own USR1, unless systemd's TERM came first.
PARENT = """#!/bin/bash
sleep 600 &
child=$!
trap 'sleep 1; kill -USR1 $child; wait $child; kill -l $? > ~/signal; exit' TERM
touch ~/ready
sleep 600 & wait $!
"""


@pytest.fixture(autouse=True, scope="module")
def _systemd():
    if not (MANAGER.exists() and shutil.which("dbus-daemon") and shutil.which("openssl")):
        hint = "On Debian: sudo apt-get install systemd dbus openssl"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(hint)


@pytest.fixture
def machine(tmp_path):
    if not Machine.is_allowed():
        pytest.skip("Starting systemd takes root, namespaces and a cgroup of its own.")
    code = {f"/opt/code/{name}": ROOT / name for name in ("accounts", "config", "games", "templates")}
    python = {"/opt/python": sys.base_prefix, "/opt/packages": sysconfig.get_path("purelib")}
    with Machine(tmp_path, code | python) as machine:
        for unit in UNITS:
            machine.write(f"/etc/systemd/system/{unit.name}", unit.read_text())
        machine.write("/opt/tessera/bin/tessera", TESSERA, mode=0o755)
        configure(machine)
        # With its home under /home, as on sites that were set up without `--home-dir`.
        machine.run("id tessera || useradd --system tessera; systemctl daemon-reload")
        yield machine


@pytest.fixture
def postgres_with_tls(postgres):
    """It offers TLS and also accepts plain text, as Debian's does."""
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout server.key -out server.crt"
    subprocess.run(
        make.split(), cwd=postgres.folder / "data", user=postgres.user, check=True, capture_output=True
    )
    with psycopg.connect(postgres.url, autocommit=True) as connection:
        connection.execute("ALTER SYSTEM SET ssl = on")
    postgres.stop()
    postgres.start()
    return postgres


def configure(machine, **settings):
    lines = [f"{name}={value}\n" for name, value in settings.items()]
    machine.write("/etc/tessera.env", "".join(lines), mode=0o600)


def answers(path):
    try:
        return httpx.get(f"http://127.0.0.1:{PORT}{path}", trust_env=False).is_success
    except httpx.TransportError:
        return False


@pytest.mark.parametrize("unit", UNITS, ids=lambda unit: unit.name)
def test_systemd_finds_no_fault_in_a_unit(unit, tmp_path):
    copy = tmp_path / unit.name
    copy.write_text(unit.read_text().replace("/opt/tessera/bin/tessera", "/bin/true"))

    result = subprocess.run(["systemd-analyze", "verify", copy], capture_output=True, text=True)

    # A misspelt key is only a warning. Warnings about the machine's own units are not ours to mend.
    assert [line for line in result.stderr.splitlines() if "tessera" in line] == []
    assert result.returncode == 0, result.stderr


def test_the_server_the_worker_and_the_helper_work_and_reach_postgresql_over_tls(
    machine, postgres_with_tls, redis
):
    database = postgres_with_tls.url
    configure(
        machine, DATABASE_URL=database, REDIS_URL=redis.url, TESSERA_BASE_URL="https://games.example.org"
    )

    def encrypted():
        with psycopg.connect(database) as observer:
            query = "SELECT ssl FROM pg_stat_ssl WHERE pid <> pg_backend_pid()"
            return [ssl for (ssl,) in observer.execute(query)]

    machine.run(f"systemctl enable --now {SERVER}")
    wait_for(lambda: answers("/healthz"), 120, "the server")
    assert set(encrypted()) == {True}

    helper = re.search(r"(?ms)^site\(\) \{.*?^\}", (ROOT / "docs/operators/deployment.md").read_text())[0]
    site = f'sudo() {{ "$@"; }}\n{helper}\nsite < /dev/null'
    assert "no issues" in machine.run(f"{site} check --deploy")
    assert machine.run(f"{site} shell -v0 -c 'from config import settings; print(settings.DATA_DIR)'") == (
        "/var/lib/tessera"
    )

    machine.run(f"systemctl stop {SERVER}")
    assert machine.show(SERVER, "Result") == "success"
    wait_for(lambda: not encrypted(), what="the server's connections to close")

    machine.run(f"systemctl enable --now {WORKER}")
    assert set(wait_for(encrypted, 120, "the worker")) == {True}


@pytest.mark.parametrize("unit", [SERVER, WORKER], ids=["server", "worker"])
def test_a_unit_that_cannot_start_pauses_between_tries_and_never_gives_up(unit, machine):
    assert machine.show(unit, "RestartUSec") == "5s"
    machine.write(f"/etc/systemd/system/{unit}.service.d/hurry.conf", "[Service]\nRestartSec=10ms\n")
    machine.write("/opt/tessera/bin/tessera", "#!/bin/sh\nexit 1\n", mode=0o755)

    machine.run(f"systemctl daemon-reload; systemctl start {unit}")

    wait_for(lambda: int(machine.show(unit, "NRestarts")) > 10, what="more tries than systemd's usual five")


@pytest.mark.parametrize("unit", [SERVER, WORKER], ids=["server", "worker"])
def test_stopping_a_unit_leaves_its_children_running_until_it_ends(unit, machine):
    machine.write("/opt/tessera/bin/tessera", PARENT, mode=0o755)
    machine.run(f"systemctl start {unit}")
    wait_for(lambda: machine.run("ls /var/lib/tessera", check=False) == "ready")

    machine.run(f"systemctl stop {unit}")

    assert machine.run("cat /var/lib/tessera/signal") == "USR1"
    assert machine.show(unit, "TimeoutStopUSec") == "35s"
