"""The `tessera` command: all of Django's management commands, with our settings."""

import gc
import os
import sys
import traceback
from typing import NoReturn

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError

from config import VERSION, allocator

# These touch neither the database nor the data folder, so they run anywhere.
COMMANDS_WITHOUT_DATA = {
    "arena",
    "compilemessages",
    "help",
    "makemessages",
    "replay",
    "train",
    "--help",
}
OBJECTS_BETWEEN_COLLECTIONS = 20_000
"""At Python's default of 700, collecting takes a tenth of a busy server's time, and more of a start."""


def main() -> None:
    if sys.argv[1:] in (["version"], ["--version"]):  # Django would answer with its own.
        print(VERSION)
        return
    allocator.configure()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        # Django hides an error in the settings until one is needed. Importing them reports it now.
        from config import datadir, settings

        if sys.argv[1:] and sys.argv[1] not in COMMANDS_WITHOUT_DATA:
            datadir.prepare(settings.DATA_DIR)
            if sys.argv[1] != "restore":
                datadir.use(settings.DATA_DIR)
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        _fail(f"Tessera cannot start: {error}")
    except DatabaseError as error:
        setting = (
            "DATABASE_URL" if settings.DATABASE_URL else f"{settings.DATA_DIR}, and that its disk is not full"
        )
        _fail(f"The database cannot be used ({_first_line(error)}). Check {setting}.")
    except OSError as error:
        _fail(f"A file cannot be used ({error}). Check {error.filename or settings.DATA_DIR} and its disk.")


def _first_line(error: Exception) -> str:
    """Later lines are left out because PostgreSQL quotes rows in them, which may hold secrets."""
    return str(error).partition("\n")[0]


def _fail(line: str) -> NoReturn:
    if "--traceback" in sys.argv:
        traceback.print_exc()
    sys.exit(line)
