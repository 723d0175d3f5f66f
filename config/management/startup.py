"""What is checked and upgraded before the site runs. Each failure is one line that names its cause."""

import filecmp
import shutil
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

from games import catalog
from games.models import Match
from games.services import statistics

from . import backups

UPGRADE_BACKUP_PREFIX = "before-upgrade-"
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


def refuse_newer_database(alias: str = DEFAULT_DB_ALIAS) -> None:
    loader = MigrationLoader(connections[alias])
    replaced = {key for migration in loader.disk_migrations.values() for key in migration.replaces}
    applied = set(loader.applied_migrations)
    unknown = [f"migration {app}.{name}" for app, name in applied - set(loader.disk_migrations) - replaced]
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
    # A failed upgrade leaves some migrations applied, so this file names the backup from before it.
    marker = Path(settings.DATA_DIR) / "upgrade.unfinished"
    if pending and executor.loader.applied_migrations and connection.vendor == "sqlite":
        backup = _back_up()
        report(f"The database needs an upgrade. It is backed up in {backup}")
        if not marker.exists():
            marker.write_text(backup.name)
        elif (first := backup.with_name(marker.read_text() or backup.name)) != backup:
            report(f"An earlier attempt did not finish. The copy from before that one is in {first}")
    call_command("migrate", interactive=False, verbosity=0)
    marker.unlink(missing_ok=True)
    if pending:
        statistics.analyse()


def _back_up() -> Path:
    earlier = max(
        (settings.DATA_DIR / "backups").glob(f"{UPGRADE_BACKUP_PREFIX}*/{backups.DATABASE_FILENAME}"),
        default=None,
    )
    folder = backups.default_folder(UPGRADE_BACKUP_PREFIX)
    backups.copy_site(folder)
    # A service that fails to upgrade is restarted again and again, so keep no identical backups.
    if earlier and filecmp.cmp(earlier, folder / backups.DATABASE_FILENAME, shallow=False):
        shutil.rmtree(folder)
        return earlier.parent
    return folder


def collect_static() -> None:
    """Start afresh after an interrupted run, as Django would keep a file that was only partly written."""
    marker = Path(settings.DATA_DIR) / "static.unfinished"
    was_interrupted = marker.exists()
    marker.touch()
    call_command("collectstatic", interactive=False, verbosity=0, clear=was_interrupted)
    marker.unlink()
