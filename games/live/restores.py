"""Noticing that a backup has been restored, after which ids and revisions are used again.

The data's generation is a random name that lasts until then. Pages name theirs, so those from before can be
told apart. A restore is recognised by the storage being another one, so it also works when done by hand.
"""

import secrets
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.cache import cache
from django.db import DatabaseError, connection, transaction
from django.http import HttpRequest

from games.models import SiteClock

FIELD, HEADER = "generation", "X-Generation"
MARKER_FILENAME = "folder.marker"
CLUSTER_AND_TIMELINE = (
    "SELECT system_identifier, left(pg_walfile_name(pg_current_wal_lsn()), 8) FROM pg_control_system()"
)

_generation = ""


def generation() -> str:
    """Kept in memory, so that a request needs no query for it. Empty outside `serve`."""
    return _generation


def adopt_generation(site: SiteClock) -> None:
    global _generation
    _generation = site.generation or _generation


def is_from_earlier_generation(request: HttpRequest) -> bool:
    """False for a request that names none, such as a program's."""
    named = request.headers.get(HEADER) or request.POST.get(FIELD)
    return bool(named) and named != _generation


def check_for_restore() -> None:
    """As a server starts: begin a new generation, with an empty cache, if the storage is another one."""
    with transaction.atomic():
        site, storage = SiteClock.load(lock=True), _storage_id()
        if site.storage_id != storage:
            cache.clear()
            site.generation, site.storage_id = secrets.token_hex(6), storage
            site.save(update_fields=["generation", "storage_id"])
    adopt_generation(site)


def _storage_id() -> str:
    """Lasts through restarts and crashes, but is not carried over by a copy or a dump."""
    parts = _postgresql_storage() if connection.vendor == "postgresql" else _sqlite_storage()
    return "-".join(map(str, parts))


def _postgresql_storage() -> list[object]:
    """Loading a dump gives a table a new file, and recovering to a point in time starts a new timeline."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_relation_filenode(%s::regclass)", [SiteClock._meta.db_table])
        parts = list(cursor.fetchone())
        with suppress(DatabaseError), transaction.atomic():  # A host may forbid this.
            cursor.execute(CLUSTER_AND_TIMELINE)
            parts += cursor.fetchone()
    return parts


def _sqlite_storage() -> list[object]:
    """A deleted file's inode is soon used again, but no copy of the folder keeps the marker's ctime.

    A backup that is copied over the database keeps both, and is told by its `user_version`.
    """
    marker = Path(settings.DATA_DIR) / MARKER_FILENAME
    if not marker.exists():
        marker.touch(mode=0o600)
    with connection.cursor() as cursor:
        [user_version] = cursor.execute("PRAGMA user_version").fetchone()
    return [Path(connection.settings_dict["NAME"]).stat().st_ino, marker.stat().st_ctime_ns, user_version]
