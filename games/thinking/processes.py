"""A pool of search processes, which are started on demand and stopped when idle."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import Pipe
from typing import TypeVar, TypeVarTuple, cast

from games.thinking.messages import Failed, Finished, Progress, Progressed, Reply, SearchTask

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

POLL_SECONDS = 1.0
SINGLE_THREAD_ENV = dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)


class NoAnswer(Exception):
    """The task failed, or its process died or timed out."""


class Busy(NoAnswer):
    """Every process is in use."""


class SearchProcess:
    """A child process that runs one task at a time."""

    def __init__(self, niceness: int) -> None:
        self._connection, child_end = Pipe()
        # The child gets our import path without the working directory (-P), so it imports the same code.
        path = os.pathsep.join(os.path.abspath(entry) for entry in sys.path)
        with child_end:
            self.popen = subprocess.Popen(
                [sys.executable, "-P", "-m", "games.thinking", str(child_end.fileno()), str(niceness)],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                pass_fds=[child_end.fileno()],
                env={**os.environ, **SINGLE_THREAD_ENV, "PYTHONPATH": path},
            )

    def run(self, task: SearchTask, timeout_seconds: float, progress: Progress) -> object:
        """The task's result. `progress` is called at least once a second, so a caller can renew a claim."""
        self._connection.send(task)
        done, last_reply_at = 0.0, time.monotonic()
        while time.monotonic() - last_reply_at < timeout_seconds:
            if self._connection.poll(min(POLL_SECONDS, timeout_seconds)):
                reply: Reply = self._connection.recv()
                match reply:
                    case Finished(result):
                        return result
                    case Failed(traceback):
                        raise NoAnswer(traceback)
                    case Progressed(done):
                        last_reply_at = time.monotonic()
            progress(done)
        raise NoAnswer(f"The search process was silent for {timeout_seconds:g} seconds.")

    def stop(self) -> None:
        self.popen.kill()
        self.popen.communicate()
        self._connection.close()


class Pool:
    """Up to `size` processes. One is stopped after `idle_seconds` without a task, or when a running task
    sends no reply or progress for `timeout_seconds`."""

    def __init__(self, *, size: int, niceness: int, timeout_seconds: float, idle_seconds: float) -> None:
        self.size, self.niceness = size, niceness
        self.timeout_seconds, self.idle_seconds = timeout_seconds, idle_seconds
        self._slots = threading.BoundedSemaphore(size)
        self._lock = threading.Lock()
        self._idle_timers: dict[SearchProcess, threading.Timer] = {}

    def run(
        self,
        function: Callable[[Progress, *Arguments], Result],
        *arguments: *Arguments,
        progress: Progress = lambda done: None,
    ) -> Result:
        """Call `function(progress, *arguments)` in a search process. Raises `NoAnswer`."""
        if not self._slots.acquire(blocking=False):
            raise Busy
        process = None
        try:
            process = self._take()
            result = process.run(SearchTask(function, arguments), self.timeout_seconds, progress)
            self._mark_idle(process)
            process = None
            return cast(Result, result)
        except (EOFError, OSError) as error:
            raise NoAnswer(f"The search process ended, or could not start: {error!r}") from None
        finally:
            if process:
                process.stop()
            self._slots.release()

    def release(self) -> None:
        """Stop all idle processes."""
        for process in list(self._idle_timers):
            self._stop_if_idle(process)

    def _take(self) -> SearchProcess:
        """The most recently used idle process, so that the others time out; or else a new one."""
        with self._lock:
            while self._idle_timers:
                process, timer = self._idle_timers.popitem()
                timer.cancel()
                if process.popen.poll() is None:
                    return process
                process.stop()
        return SearchProcess(self.niceness)

    def _mark_idle(self, process: SearchProcess) -> None:
        timer = threading.Timer(self.idle_seconds, self._stop_if_idle, [process])
        timer.daemon = True
        with self._lock:
            self._idle_timers[process] = timer
        timer.start()

    def _stop_if_idle(self, process: SearchProcess) -> None:
        with self._lock:
            timer = self._idle_timers.pop(process, None)
        if timer:
            timer.cancel()
            process.stop()
