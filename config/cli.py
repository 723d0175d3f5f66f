"""The `tessera` command: all of Django's management commands, with our settings."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

# These touch neither the database nor the data folder, so they run anywhere.
STATELESS = {"arena", "help", "replay", "train", "translations", "version", "--help", "--version"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        # Django swallows a settings error until something needs a setting; say it now instead.
        from config import datadir, settings

        if sys.argv[1:] and sys.argv[1] not in STATELESS:
            datadir.prepare(settings.DATA_DIR)
    except ImproperlyConfigured as error:
        sys.exit(f"Tessera cannot start: {error}")
    execute_from_command_line(sys.argv)
