"""Running jobs. The database is the queue, so a worker may run twice or be killed at any moment.

Each job has its own thread: a slow mail server or a thinking bot delays no deadline.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterable
from typing import NamedTuple

from django.db import OperationalError, close_old_connections

logger = logging.getLogger(__name__)

RETRY_SECONDS = 2
STOP_SECONDS = 5


class Job(NamedTuple):
    run: Callable[[], object]
    every_seconds: float
    wake: threading.Event | None = None
    """Setting it runs the job at once."""


class Worker:
    def __init__(self, jobs: Iterable[Job]) -> None:
        self._stop = threading.Event()
        self._threads = [
            threading.Thread(target=_repeat, args=(job, self._stop), name=job.run.__name__, daemon=True)
            for job in jobs
        ]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        """Give the jobs under way a moment to finish, so that a mail is not cut off and later sent again."""
        self._stop.set()
        give_up = time.monotonic() + STOP_SECONDS
        for thread in filter(threading.Thread.is_alive, self._threads):
            thread.join(max(give_up - time.monotonic(), 0))


def _repeat(job: Job, stop: threading.Event) -> None:
    while not stop.is_set():
        wait_seconds, wake = job.every_seconds, job.wake or stop
        if job.wake:
            job.wake.clear()
        try:
            job.run()
        except Exception as error:
            # While the database is down every job fails every time, and their tracebacks would flood the log.
            is_bug = not isinstance(error, OperationalError)
            cause = str(error).partition("\n")[0]
            logger.error(
                "The job %s failed, and will be tried again: %s", job.run.__name__, cause, exc_info=is_bug
            )
            wait_seconds, wake = RETRY_SECONDS, stop
        finally:
            close_old_connections()
        wake.wait(wait_seconds)
