import functools
import zoneinfo


@functools.cache
def known() -> frozenset[str]:
    return frozenset(zoneinfo.available_timezones() - {"localtime", "Factory"})


def choices() -> list[tuple[str, str]]:
    """The zones that people know by a city's name."""
    areas = ("Africa/", "America/", "Asia/", "Atlantic/", "Australia/", "Europe/", "Indian/", "Pacific/")
    names = ["UTC", *sorted(name for name in known() if name.startswith(areas))]
    return [(name, name.replace("_", " ")) for name in names]
