"""Letting people go first. A built-in worker shares the interpreter and SQLite's write lock with them."""

import threading

from django.core.signals import request_finished, request_started
from django.dispatch import receiver

PATIENCE_SECONDS = 0.05
"""A server that is never idle must not stop the computer."""

_answering: set[int] = set()
_changed = threading.Condition()


def give_way() -> None:
    """Wait, briefly, until this process is answering no request."""
    with _changed:
        _changed.wait_for(lambda: not _answering, PATIENCE_SECONDS)


@receiver(request_started)
def _began(**_: object) -> None:
    with _changed:
        _answering.add(threading.get_ident())


@receiver(request_finished)
def _ended(**_: object) -> None:
    with _changed:
        _answering.discard(threading.get_ident())
        _changed.notify_all()
