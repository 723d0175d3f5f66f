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

from . import backups

UPGRADE_PREFIX = "before-upgrade-"
# In a process of its own, as it may crash, and the server does without numpy's memory.
NUMPY_CHECK = """
import sys
try:
    import numpy
    numpy.ones((8, 8)) @ numpy.ones((8, 8))
except Exception as error:
    sys.exit(" ".join(str(error.__cause__ or error).split()))
"""


def check_numpy() -> None:
    """Without it the computer would play at random, at every level."""
    result = subprocess.run([sys.executable, "-P", "-c", NUMPY_CHECK], capture_output=True, text=True)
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
        # A new game needs no migration.
        games = (
            Match.objects.using(alias).exclude(game__in=list(catalog.GAMES)).values_list("game", flat=True)
        )
        unknown = [f"game {game}" for game in games[:1]]
    if unknown:
        raise CommandError(
            f"The database is from a newer release of Tessera: it has the {min(unknown)}. "
            "Install that release again, or restore the backup from before the upgrade."
        )


def migrate(say: Callable[[str], None]) -> None:
    refuse_newer_database()
    executor = MigrationExecutor(connection)
    pending = executor.migration_plan(executor.loader.graph.leaf_nodes())
    # Names the copy from before the first attempt. One that fails keeps the migrations it got through.
    unfinished = Path(settings.DATA_DIR) / "upgrade.unfinished"
    if pending and executor.loader.applied_migrations and connection.vendor == "sqlite":
        backup = _back_up()
        say(f"The database needs an upgrade. It is backed up in {backup}")
        if not unfinished.exists():
            unfinished.write_text(backup.name)
        elif (first := backup.with_name(unfinished.read_text() or backup.name)) != backup:
            say(f"An earlier attempt did not finish. The copy from before that one is in {first}")
    call_command("migrate", interactive=False, verbosity=0)
    unfinished.unlink(missing_ok=True)


def _back_up() -> Path:
    earlier = max((settings.DATA_DIR / "backups").glob(f"{UPGRADE_PREFIX}*/{backups.DATABASE}"), default=None)
    folder = backups.default_folder(UPGRADE_PREFIX)
    backups.copy_site(folder)
    # A service that fails to upgrade is restarted again and again, which must not fill the disk.
    if earlier and filecmp.cmp(earlier, folder / backups.DATABASE, shallow=False):
        shutil.rmtree(folder)
        return earlier.parent
    return folder


def collect_static() -> None:
    """Django keeps a file that is already there, even one that a full disk or a kill cut short."""
    unfinished = Path(settings.DATA_DIR) / "static.unfinished"
    was_interrupted = unfinished.exists()
    unfinished.touch()
    call_command("collectstatic", interactive=False, verbosity=0, clear=was_interrupted)
    unfinished.unlink()
