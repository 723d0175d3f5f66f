"""Whether this process is answering a request.

A built-in worker shares the interpreter and SQLite's write lock with requests, so it lets them go first.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

MAX_WAIT_SECONDS = 0.05
"""A server that is never idle must not stop the worker."""

_answering: set[int] = set()
_changed = threading.Condition()


@contextmanager
def answering_request() -> Iterator[None]:
    with _changed:
        _answering.add(threading.get_ident())
    try:
        yield
    finally:
        with _changed:
            _answering.discard(threading.get_ident())
            _changed.notify_all()


def wait_for_requests_to_finish() -> None:
    with _changed:
        _changed.wait_for(lambda: not _answering, MAX_WAIT_SECONDS)
