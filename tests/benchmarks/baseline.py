"""The release that speed is compared with, served beside today's code. It is taken from git's history."""

import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.benchmarks.load import bench_server
from tests.support.server import ROOT, Server

COMMIT = "078e8d2"
SOURCE = ROOT / ".baseline_cache" / COMMIT
DROPPED_LIBRARIES = ["http-ece==1.2.1", "charset-normalizer==3.5.3"]
"""It shares today's other libraries, so that only our own code is compared."""


class BaselineServer(Server):
    """Its `stage` and `manage` run that release's code too, and can import that release's `tests`."""

    source = SOURCE

    def __init__(self, folder, **environment):
        _unpack()
        super().__init__(
            folder,
            command=(sys.executable, str(SOURCE / "manage.py")),
            DJANGO_SETTINGS_MODULE="tests.benchmarks.site.settings",
            PYTHONPATH=str(SOURCE),
            **environment,
        )

    def _new_database(self):
        return b""  # It runs its own migrations.


@contextmanager
def both_servers(**environment):
    """The baseline's server and today's, each on a new SQLite site."""
    with (
        tempfile.TemporaryDirectory() as folder,
        BaselineServer(Path(folder, "baseline"), **environment) as baseline,
        bench_server(Path(folder, "today"), **environment) as today,
    ):
        yield baseline, today


def compare(name, baseline, today, target, unit="ms"):
    print(
        f"{name}: {today / baseline:.2f} × the baseline (target: {target}); "
        f"{today:.1f} {unit} against {baseline:.1f} {unit}",
        flush=True,
    )


def _unpack():
    if SOURCE.exists():
        return
    SOURCE.parent.mkdir(exist_ok=True)
    folder = tempfile.mkdtemp(dir=SOURCE.parent)
    archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, stdout=subprocess.PIPE, check=True)
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    install = ["-m", "pip", "install", "-q", "--no-deps", "--target", folder, *DROPPED_LIBRARIES]
    subprocess.run([sys.executable, *install], check=True)
    Path(folder).rename(SOURCE)
    subprocess.run([sys.executable, "-m", "compileall", "-q", SOURCE], check=True)
