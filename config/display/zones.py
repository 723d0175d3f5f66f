import functools
import zoneinfo
from datetime import datetime

from django.utils import formats, timezone


@functools.cache
def known() -> frozenset[str]:
    return frozenset(zoneinfo.available_timezones() - {"localtime", "Factory"})


def choices() -> list[tuple[str, str]]:
    """The zones that people know by a city's name."""
    areas = ("Africa/", "America/", "Asia/", "Atlantic/", "Australia/", "Europe/", "Indian/", "Pacific/")
    names = ["UTC", *sorted(name for name in known() if name.startswith(areas))]
    return [(name, name.replace("_", " ")) for name in names]


def in_words(time: datetime) -> str:
    """In the active language and zone, which it names."""
    return formats.date_format(timezone.localtime(time), "DATETIME_FORMAT")
