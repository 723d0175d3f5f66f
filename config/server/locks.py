"""Locks between server processes. Each is released when the process that holds it exits.

They are advisory locks on PostgreSQL, and files in the data folder on SQLite.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

import psycopg
from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection
from filelock import FileLock, Timeout

ADVISORY_KEYS = {"server": 0x7E55E4A1, "setup": 0x7E55E4A2}


def single_server_lock() -> AbstractContextManager[None]:
    return _lock(
        "server",
        timeout_seconds=2,
        timeout_message="Another server is already using this database, and the two could not tell each "
        "other of moves. Stop it, choose another TESSERA_DATA_DIR, or set REDIS_URL for both.",
    )


def setup_lock() -> AbstractContextManager[None]:
    return _lock(
        "setup", timeout_seconds=3600, timeout_message="Another server has been migrating for an hour."
    )


@contextmanager
def _lock(name: str, timeout_seconds: int, timeout_message: str) -> Iterator[None]:
    with ExitStack() as stack:
        try:
            if connection.vendor == "postgresql":
                # A pooled connection would keep the lock when it was reused for something else.
                with connection.wrap_database_errors:
                    lock_connection = stack.enter_context(
                        psycopg.connect(**connection.get_connection_params(), autocommit=True)
                    )
                lock_connection.execute(f"SET lock_timeout = '{timeout_seconds}s'")
                lock_connection.execute(f"SELECT pg_advisory_lock({ADVISORY_KEYS[name]})")
            else:
                stack.enter_context(FileLock(settings.DATA_DIR / f"{name}.lock", timeout=timeout_seconds))
        except (Timeout, psycopg.errors.LockNotAvailable):
            raise CommandError(timeout_message) from None
        yield
