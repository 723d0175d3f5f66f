"""Locks between server processes. They live where the database does, and die with their holder."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

import psycopg
from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection
from filelock import FileLock, Timeout

ADVISORY_KEYS = {"server": 0x7E55E4A1, "setup": 0x7E55E4A2}


def sole_server() -> AbstractContextManager[None]:
    return _hold(
        "server",
        seconds=2,
        otherwise="Another server is already using this database, and the two could not tell each other of "
        "moves. Stop it, choose another TESSERA_DATA_DIR, or set REDIS_URL for both.",
    )


def setting_up() -> AbstractContextManager[None]:
    return _hold("setup", seconds=3600, otherwise="Another server has been migrating for an hour.")


@contextmanager
def _hold(name: str, seconds: int, otherwise: str) -> Iterator[None]:
    with ExitStack() as held:
        try:
            if connection.vendor == "postgresql":
                # Not from the pool, which would hand the lock on to whoever came next.
                with connection.wrap_database_errors:
                    own = held.enter_context(
                        psycopg.connect(**connection.get_connection_params(), autocommit=True)
                    )
                own.execute(f"SET lock_timeout = '{seconds}s'")
                own.execute(f"SELECT pg_advisory_lock({ADVISORY_KEYS[name]})")
            else:
                held.enter_context(FileLock(settings.DATA_DIR / f"{name}.lock", timeout=seconds))
        except (Timeout, psycopg.errors.LockNotAvailable):
            raise CommandError(otherwise) from None
        yield
