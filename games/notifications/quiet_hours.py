"""The hours of a player's day in which mail and alerts wait."""

from datetime import UTC, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

from accounts.models import User
from games.models import Match

MIN_TIME_TO_PLAY = timedelta(hours=1)


def zone_of(user: User) -> tzinfo:
    try:
        return ZoneInfo(user.mail_time_zone)
    except (KeyError, ValueError, OSError):  # Such as a zone that a newer tzdata has dropped.
        return UTC


def send_at(user: User, moment: datetime, match: Match | None = None) -> datetime:
    """`moment`, or the end of the quiet hours that it falls in, unless waiting could cost them `match`."""
    if user.quiet_from is None or user.quiet_until is None:
        return moment
    local = moment.astimezone(zone_of(user))
    if (local.hour - user.quiet_from) % 24 >= (user.quiet_until - user.quiet_from) % 24:
        return moment
    day = local.date() + timedelta(days=local.hour >= user.quiet_until)
    end = datetime.combine(day, time(user.quiet_until), local.tzinfo).astimezone(UTC)
    if match and match.timing.is_live and match.time_held is not None:  # It may resume at any moment.
        return moment
    if match and match.deadline and (match.timing.is_live or match.waiting_for_id == user.pk):
        return moment if match.deadline < end + MIN_TIME_TO_PLAY else end
    return end
