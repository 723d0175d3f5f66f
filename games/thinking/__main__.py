"""A search process: `python -m games.thinking CONNECTION NICENESS`, started by `SearchProcess`."""

import os
import signal
import sys
import threading
import time
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection

from games.thinking.messages import Failed, Finished, Progressed, Reply, SearchTask

PROGRESS_INTERVAL_SECONDS = 0.25


def exit_with_parent() -> None:
    """Exit when standard input closes. The parent never writes to it, and it closes even on SIGKILL."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def run_next_task(connection: Connection) -> None:
    task: SearchTask = connection.recv()
    reported_at = 0.0

    def progress(done: float) -> None:
        nonlocal reported_at
        if time.monotonic() - reported_at > PROGRESS_INTERVAL_SECONDS:
            reported_at = time.monotonic()
            connection.send(Progressed(done))

    reply: Reply
    try:
        reply = Finished(task.function(progress, *task.arguments))
    except Exception:
        reply = Failed(traceback.format_exc())
    connection.send(reply)


def main(descriptor: int, niceness: int) -> None:
    # Ctrl-C reaches the whole process group, and only the parent should handle it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(niceness)
    threading.Thread(target=exit_with_parent, daemon=True).start()
    connection = Connection(descriptor)
    with suppress(EOFError, ConnectionError):
        while True:
            run_next_task(connection)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
