"""The copies that the site makes by itself: their names, which are kept, and the room that they take."""

import logging
import re
import shutil
import time
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone
from django.utils.crypto import salted_hmac
from filelock import FileLock

from . import copying
from .errors import NoFolder, NoRoom

logger = logging.getLogger(__name__)

DAILY, BEFORE_UPGRADE, BEFORE_RESTORE = "daily", "before-upgrade", "before-restore"
NAME = re.compile(rf"({DAILY}|{BEFORE_UPGRADE}|{BEFORE_RESTORE})-(\d{{4}}-\d\d-\d\d)(-\d{{6}})?")

KEPT_DAYS = 60
NEWEST_KEPT = 7
"""Of the daily copies before these, each week's first is kept."""
SPARE_BYTES = 200 * 1024**2
"""A daily copy leaves this much of its disk free, so that it never takes the room that play needs."""
ABANDONED_SECONDS = 24 * 3600
SITE_ID_FILENAME = "site_id"


class Copy(NamedTuple):
    day: date
    kind: str
    folder: Path

    @property
    def made_at(self) -> datetime:
        return datetime.fromtimestamp((self.folder / SITE_ID_FILENAME).stat().st_mtime, UTC)

    @property
    def size(self) -> int:
        return sum(file.stat().st_size for file in self.folder.iterdir())

    @property
    def is_of_this_site(self) -> bool:
        """Only for a daily copy. Its folder may be shared with other sites, and the operator's own files."""
        try:
            return (self.folder / SITE_ID_FILENAME).read_text() == _site_id()
        except (FileNotFoundError, PermissionError):
            return False


def local_folder() -> Path:
    """Holds the daily copies too, unless TESSERA_BACKUP_DIR moves them."""
    return settings.DATA_DIR / "backups"


def in_data_folder(kind: str = "") -> Path:
    """A name for a copy made now. These stay in the data folder, so that no other disk is needed to start."""
    return local_folder() / _name_with_time(kind)


def dailies() -> list[Copy]:
    """This site's, oldest first. One with a date in the future was made under a wrong clock."""
    copies = [each for each in _copies_in(settings.BACKUP_DIR) if each.kind == DAILY and each.day <= _today()]
    database = copying.database().FILENAME
    return [each for each in copies if each.is_of_this_site and (each.folder / database).exists()]


def last_daily() -> Copy | None:
    return max(dailies(), default=None)


def is_daily_due() -> bool:
    last = last_daily()
    return last is None or last.day < _today()


def make_daily() -> None:
    """Unless another worker has made it. Raises `BackupError` or `OSError`."""
    if local_folder() == settings.BACKUP_DIR:
        settings.BACKUP_DIR.mkdir(mode=0o700, exist_ok=True)
    # Making it would put the copies on the wrong disk while the right one is not mounted.
    elif not settings.BACKUP_DIR.is_dir():
        raise NoFolder(f"There is no folder {settings.BACKUP_DIR}.")
    with FileLock(settings.BACKUP_DIR / "daily.lock"):
        if not is_daily_due():
            return
        folder = settings.BACKUP_DIR / f"{DAILY}-{_today()}"
        if folder.exists():  # It is not this site's.
            folder = folder.with_name(_name_with_time(DAILY))
        _make_room()
        with copying.new_copy(folder) as partial:
            copying.copy_database(partial)
            (partial / SITE_ID_FILENAME).write_text(_site_id())
        _thin_out()


def expire() -> None:
    """Old copies go, as they hold deleted accounts. The last daily one stays until there is another."""
    last = last_daily() if settings.DAILY_BACKUPS else None
    for parent in {local_folder(), settings.BACKUP_DIR}:
        for each in _copies_in(parent):
            # A daily copy of another site may be all that is left of it.
            is_ours = each.is_of_this_site if each.kind == DAILY else parent == local_folder()
            if is_ours and each.day <= _today() - timedelta(days=KEPT_DAYS) and each != last:
                _delete(each.folder)
        for abandoned in parent.glob(f"{copying.INCOMPLETE}*"):
            if abandoned.stat().st_mtime < time.time() - ABANDONED_SECONDS:
                _delete(abandoned)


def _thin_out() -> None:
    copies = dailies()
    first_of_week = {each.day.isocalendar()[:2]: each for each in reversed(copies)}
    for each in set(copies[:-NEWEST_KEPT]) - set(first_of_week.values()):
        _delete(each.folder)


def _make_room() -> None:
    """Deletes the oldest daily copies, but never the last, and none unless that makes enough room."""
    lacking = copying.database().size() + SPARE_BYTES - shutil.disk_usage(settings.BACKUP_DIR).free
    spare = dailies()[:-1]
    if lacking > sum(each.size for each in spare):
        raise NoRoom(f"The disk of {settings.BACKUP_DIR} needs {lacking // 1024**2 + 1} MB more free space.")
    for each in spare:
        if lacking > 0:
            lacking -= each.size
            _delete(each.folder)


def _copies_in(parent: Path) -> list[Copy]:
    """Oldest first. A copy under any other name is the operator's own."""
    copies = []
    for folder in parent.glob("*"):
        if (name := NAME.fullmatch(folder.name)) and folder.is_dir():
            with suppress(ValueError):
                copies.append(Copy(date.fromisoformat(name[2]), name[1], folder))
    return sorted(copies)


def _delete(folder: Path) -> None:
    try:
        shutil.rmtree(folder)
    except OSError as error:  # It must not hold up the others.
        logger.warning("The old backup %s cannot be deleted: %s", folder, error.strerror)


def _site_id() -> str:
    return salted_hmac(SITE_ID_FILENAME, "", algorithm="sha256").hexdigest()


def _name_with_time(kind: str) -> str:
    return f"{kind}-{timezone.now():%Y-%m-%d-%H%M%S}".lstrip("-")


def _today() -> date:
    return timezone.now().date()
