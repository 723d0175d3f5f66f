"""What this process is doing, so that less urgent work can wait for a gap."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Activity:
    """Waiting is limited, as a server that is never idle must still do its other work."""

    def __init__(self, max_wait_seconds: float) -> None:
        self.max_wait_seconds = max_wait_seconds
        self._count = 0
        self._changed = threading.Condition()

    @contextmanager
    def running(self) -> Iterator[None]:
        with self._changed:
            self._count += 1
        try:
            yield
        finally:
            with self._changed:
                self._count -= 1
                if not self._count:
                    self._changed.notify_all()

    def wait_until_idle(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._count, self.max_wait_seconds)


urgent = Activity(max_wait_seconds=0.02)
"""Moves and pushes. Pages and the computer wait for them."""
connecting = Activity(max_wait_seconds=0.15)
"""Sockets being opened. Pages wait longer for them, as after a restart most pages are only refreshes."""
requests = Activity(max_wait_seconds=0.05)
"""Every request. Work that writes in bulk waits for them, as they share SQLite's write lock."""
