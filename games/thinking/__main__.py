"""A thinking process: `python -m games.thinking CONNECTION NICENESS`, started by `Thinker`."""

import os
import signal
import sys
import threading
import time
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

PROGRESS_SECONDS = 0.25


def end_with_parent() -> None:
    """Nobody writes to our input, and the system closes it however the parent ends."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def answer(connection: Connection) -> None:
    task, arguments = connection.recv()
    reported = 0.0

    def progress(done: float) -> None:
        nonlocal reported
        if time.monotonic() - reported > PROGRESS_SECONDS:
            reported = time.monotonic()
            connection.send(("progress", done))

    reply: tuple[str, Any]
    try:
        reply = "result", task(progress, *arguments)
    except Exception:
        reply = "error", traceback.format_exc()
    connection.send(reply)


def main(descriptor: int, niceness: int) -> None:
    # Ctrl-C reaches the whole process group, and is the parent's business.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(niceness)
    threading.Thread(target=end_with_parent, daemon=True).start()
    connection = Connection(descriptor)
    with suppress(EOFError, ConnectionError):
        while True:
            answer(connection)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
