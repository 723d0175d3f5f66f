"""What is checked and upgraded before the site runs. Each failure is one line that names its cause."""

import signal
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from config.backups import automatic, copying
from games import catalog
from games.models import Match, SiteClock
from games.services import statistics

UPGRADE_MARKER = "upgrade.unfinished"
# Run in a separate process, because it may crash, and so that the server does not load numpy.
NUMPY_CHECK_SCRIPT = """
import sys
try:
    import numpy
    numpy.ones((8, 8)) @ numpy.ones((8, 8))
except Exception as error:
    sys.exit(" ".join(str(error.__cause__ or error).split()))
"""


def check_numpy() -> None:
    """Without a working numpy, the computer would play at random, at every level."""
    result = subprocess.run([sys.executable, "-P", "-c", NUMPY_CHECK_SCRIPT], capture_output=True, text=True)
    if code := result.returncode:
        cause = signal.strsignal(-code) if code < 0 else result.stderr.strip().rpartition("\n")[2]
        raise CommandError(
            f"numpy does not work on this machine, and the computer needs it to play ({cause}). "
            "On a virtual machine, choose a processor type with x86-64-v2. Otherwise install numpy again."
        )


def unknown_migrations(applied: set[tuple[str, str]]) -> list[str]:
    known = MigrationLoader(None).disk_migrations
    replaced = {key for migration in known.values() for key in migration.replaces}
    return [f"migration {app}.{name}" for app, name in applied - set(known) - replaced]


def refuse_newer_database(alias: str = DEFAULT_DB_ALIAS) -> None:
    applied = set(MigrationRecorder(connections[alias]).applied_migrations())
    unknown = unknown_migrations(applied)
    if not unknown and ("games", "0001_initial") in applied:
        # A release can add a game without a migration, so look for unknown games too.
        games = (
            Match.objects.using(alias).exclude(game__in=list(catalog.GAMES)).values_list("game", flat=True)
        )
        unknown = [f"game {game}" for game in games[:1]]
    if unknown:
        raise CommandError(
            f"The database is from a newer release of Tessera: it has the {min(unknown)}. "
            "Install that release again, or restore the backup from before the upgrade."
        )


def migrate(report: Callable[[str], None]) -> None:
    refuse_newer_database()
    executor = MigrationExecutor(connection)
    pending = executor.migration_plan(executor.loader.graph.leaf_nodes())
    has_site = ("games", "0001_initial") in executor.loader.applied_migrations
    if pending and has_site and (settings.DAILY_BACKUPS or connection.vendor == "sqlite"):
        report(f"The database needs an upgrade. It is backed up in {_back_up()}")
    call_command("migrate", interactive=False, verbosity=0)
    (settings.DATA_DIR / UPGRADE_MARKER).unlink(missing_ok=True)
    if pending:
        statistics.analyse()


def _back_up() -> Path:
    """A failed upgrade is tried again at each restart, with some migrations applied.

    The copy from before the first attempt is the one to keep, unless the site has been served since.
    """
    marker = settings.DATA_DIR / UPGRADE_MARKER
    served_at = str(SiteClock.objects.values_list("served_at", flat=True).first())
    name, _, served_then = (marker.read_text() if marker.exists() else "").partition(" ")
    folder = automatic.local_folder() / name
    if served_then != served_at or not folder.exists():
        folder = automatic.in_data_folder(automatic.BEFORE_UPGRADE)
        copying.copy_site(folder)
        marker.write_text(f"{folder.name} {served_at}")
    return folder


def collect_static() -> None:
    """Start afresh after an interrupted run, as Django would keep a file that was only partly written."""
    marker = Path(settings.DATA_DIR) / "static.unfinished"
    was_interrupted = marker.exists()
    marker.touch()
    call_command("collectstatic", interactive=False, verbosity=0, clear=was_interrupted)
    marker.unlink()
