"""Tasks that misbehave or tell on their process, and a way to set them in the place of `choose`."""

import os
import sys
import time
from pathlib import Path

import psutil

from games import bots
from games.thinking import tasks
from tests.support.server import wait_for


def process_id(progress):
    return os.getpid()


def think_and_tell(progress, *arguments):
    tasks.choose(progress, *arguments)
    return {
        "id": os.getpid(),
        "niceness": os.nice(0),
        "threads": os.environ["OPENBLAS_NUM_THREADS"],
        "modules": {name.partition(".")[0] for name in sys.modules},
    }


def hang(progress, note):
    """Writes its process's id to the file `note`, and never answers."""
    Path(f"{note}.new").write_text(str(os.getpid()))
    Path(f"{note}.new").replace(note)
    while True:
        time.sleep(60)


def fail(progress, *arguments):
    raise ZeroDivisionError


def choose_with_endless_search(progress, *arguments):
    """The action, and the CPU time taken, when `strong` never finishes."""
    real, started = bots.choose, []

    def choose(game, level, view, rng):
        started.append(time.process_time())
        while level == "strong":
            pass
        return real(game, level, view, rng)

    bots.choose = choose
    try:
        return tasks.choose(progress, *arguments), started[1] - started[0]
    finally:
        bots.choose = real


def analyse_without_end(progress, *arguments):
    def spin(done):
        while True:
            pass

    tasks.REVIEW_SECONDS = 0.05
    return tasks.analyse(spin, *arguments)


def has_ended(process):
    """An orphan may wait a while for somebody to collect it."""
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def hanging_process(note):
    wait_for(note.exists, 60)
    return int(note.read_text())
