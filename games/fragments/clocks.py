"""Time left, as a page shows it. countdown.js updates it in the same formats."""

from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext


def formats() -> dict[str, str]:
    # Translators: time left on a clock, in days and hours, as short as can be.
    days = gettext("%(days)s d %(hours)s h")
    # Translators: time left on a clock, in hours and minutes, as short as can be.
    return {"days": days, "hours": gettext("%(hours)s h %(minutes)s min")}


def duration(left: timedelta) -> str:
    minutes, seconds = divmod(max(-int(-left.total_seconds() // 1), 0), 60)
    if minutes < 60:
        return f"{minutes}:{seconds:02}"
    parts = {"days": minutes // 1440, "hours": minutes // 60 % 24, "minutes": minutes % 60}
    return formats()["days" if parts["days"] else "hours"] % parts


def countdown(deadline: datetime) -> SafeString:
    moment = deadline.isoformat(timespec="milliseconds")
    return mark_safe(
        f'<time datetime="{moment}" data-deadline="{moment}">{duration(deadline - timezone.now())}</time>'
    )
