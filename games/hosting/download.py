"""The last daily backup as a zip file, which `restore` reads."""

import io
import zipfile
from contextlib import suppress

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import User
from config import rate_limits
from config.backups import automatic
from config.database import release_connection
from games.moderation import audit
from games.moderation.models import Act

MAX_BYTES = 300 * 1024**2
"""Of the copy on the disk. The server holds a whole response in memory."""
MAX_PER_HOUR = 10


def offered() -> automatic.Copy | None:
    with suppress(OSError):  # The status panel reports that.
        return automatic.last_daily() if settings.DAILY_BACKUPS else None
    return None


def zipped(copy: automatic.Copy, admin: User) -> bytes:
    """Raises `TooMany`."""
    message = _("You can download a backup %(limit)d times an hour. Please try again later.")
    rate_limits.enforce(f"backup:{admin.pk}", MAX_PER_HOUR, 3600, "too_many_downloads", message)
    audit.record(admin, Act.DOWNLOAD_BACKUP, None)
    release_connection()
    content = io.BytesIO()
    # The lowest level keeps a small machine within a proxy's time limit.
    with zipfile.ZipFile(
        content, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
    ) as archive:
        for file in sorted(copy.folder.iterdir()):
            archive.write(file, file.name)
    return content.getvalue()
