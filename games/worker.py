"""Background work. The database is the queue, so a worker may run twice or be killed at any moment.

Each job has its own thread: a slow mail server or a thinking bot delays no deadline.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterable
from typing import NamedTuple

from django.core.management import call_command
from django.db import OperationalError, close_old_connections

from games.computer import guests, turns
from games.notifications import clearing, deadlines, delivery, refusals, resuming
from games.ratings import rebuild, standings
from games.reviews import analysis
from games.services import leaving, lobby, locking, uptime
from games.vacation import vacation

logger = logging.getLogger(__name__)

REST_AFTER_FAILURE = 2
STOP_SECONDS = 5


class Job(NamedTuple):
    run: Callable[[], object]
    every: float
    """Seconds between runs."""
    wake: threading.Event | None = None
    """Cuts the wait short."""


def clear_sessions() -> None:
    call_command("clearsessions")


HEARTBEAT = Job(uptime.beat, uptime.BEAT_SECONDS)
"""Run by web servers only: it says that players can reach the site."""

JOBS = [
    Job(leaving.time_out_overdue, 0.5),
    Job(turns.play_due, 0.25, wake=locking.bot_turn),
    Job(analysis.analyse_due, 1),
    Job(vacation.end_overdue, 10),
    Job(lobby.expire_stale, 10),
    Job(delivery.send_due, 5),
    Job(deadlines.queue_warnings, 60),
    Job(resuming.queue_waiting, 10),
    Job(refusals.tell_refused, 10),
    Job(rebuild.repair_stale, 2),
    Job(standings.refile_due, 60),
    Job(uptime.worker_beat, 5),
    Job(clearing.clear_old_notices, 3600),
    Job(guests.clear_old_guests, 3600),
    Job(clear_sessions, 3600),
]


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
        rest, wake = job.every, job.wake or stop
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
            rest, wake = REST_AFTER_FAILURE, stop
        finally:
            close_old_connections()
        wake.wait(rest)
