"""Starting thinking processes, asking them, and letting them go."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import Pipe
from typing import Any, TypeVar

from .tasks import Progress

Result = TypeVar("Result")

TICK_SECONDS = 1.0
ONE_THREAD = dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)


class NoAnswer(Exception):
    """The task failed, or its process died or fell silent."""


class Busy(NoAnswer):
    """Every process is in use."""


class Thinker:
    """One process, for one task at a time."""

    def __init__(self, niceness: int) -> None:
        self._connection, theirs = Pipe()
        # Our own import path, and not the working directory, holds from a checkout and when installed.
        path = os.pathsep.join(os.path.abspath(entry) for entry in sys.path)
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "games.thinking", str(theirs.fileno()), str(niceness)],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env={**os.environ, **ONE_THREAD, "PYTHONPATH": path},
            )

    def ask(self, request: object, patience: float, progress: Progress) -> Any:
        """`progress` is also called while there is no news, so that the caller can show that it lives."""
        self._connection.send(request)
        done, heard = 0.0, time.monotonic()
        while time.monotonic() - heard < patience:
            if self._connection.poll(min(TICK_SECONDS, patience)):
                kind, value = self._connection.recv()
                if kind == "result":
                    return value
                if kind == "error":
                    raise NoAnswer(value)
                done, heard = value, time.monotonic()
            progress(done)
        raise NoAnswer(f"The thinking process was silent for {patience:g} seconds.")

    def end(self) -> None:
        self.process.kill()
        self.process.communicate()
        self._connection.close()


class Pool:
    """Up to `size` processes, each started when it is needed and ended after `idle` seconds without work."""

    def __init__(self, *, size: int, niceness: int, patience: float, idle: float) -> None:
        self.size, self.niceness, self.patience, self.idle = size, niceness, patience, idle
        self._places = threading.BoundedSemaphore(size)
        self._lock = threading.Lock()
        self._resting: dict[Thinker, threading.Timer] = {}

    def run(
        self, task: Callable[..., Result], *arguments: object, progress: Progress = lambda done: None
    ) -> Result:
        """`task(progress, *arguments)`, worked out in another process. Raises `NoAnswer`."""
        if not self._places.acquire(blocking=False):
            raise Busy
        thinker = None
        try:
            thinker = self._take()
            result: Result = thinker.ask((task, arguments), self.patience, progress)
            self._rest(thinker)
            thinker = None
            return result
        except (EOFError, OSError) as error:
            raise NoAnswer(f"The thinking process ended, or could not start: {error!r}") from None
        finally:
            if thinker:
                thinker.end()
            self._places.release()

    def release(self) -> None:
        """End the processes that have nothing to do."""
        for thinker in list(self._resting):
            self._retire(thinker)

    def _take(self) -> Thinker:
        """The one that worked last, so that the others stay idle and go."""
        with self._lock:
            while self._resting:
                thinker, timer = self._resting.popitem()
                timer.cancel()
                if thinker.process.poll() is None:
                    return thinker
                thinker.end()
        return Thinker(self.niceness)

    def _rest(self, thinker: Thinker) -> None:
        timer = threading.Timer(self.idle, self._retire, [thinker])
        timer.daemon = True
        with self._lock:
            self._resting[thinker] = timer
        timer.start()

    def _retire(self, thinker: Thinker) -> None:
        with self._lock:
            timer = self._resting.pop(thinker, None)
        if timer:
            timer.cancel()
            thinker.end()
