"""Work that is waiting holds no database connection."""

from django.db import connection

ROWS_AT_ONCE = 50
"""For `iterator()` over many rows with their relations. Such objects refer to each other, so only the garbage
collector frees them, and it stops every thread for longer the more of them it finds.
"""


def release_connection() -> None:
    """Give this thread's connection back to the pool. Call it before waiting for anything but the database.

    A thread otherwise keeps it until its request or job ends. The next query takes another, so finish
    reading any `iterator()` first. It does nothing in a transaction, or on SQLite, which has no pool.
    """
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()
