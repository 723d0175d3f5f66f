"""Why a copy cannot be made or used."""

from django.core.management.base import CommandError


class BackupError(CommandError):
    """Its message is one line, for the operator."""


class NoFolder(BackupError):
    pass


class NoRoom(BackupError):
    pass


class NoProgram(BackupError):
    pass
