"""Template filters for the admin's pages and for moderators' notices."""

from datetime import datetime

from django import template
from django.utils import formats, timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import FOR_GOOD
from config.display import zones
from games import wording
from games.moderation import announcing, waiting_reports
from games.moderation.access import Role
from games.moderation.models import Act, AuditEntry
from games.wording.durations import minutes_in_words

register = template.Library()


register.filter(minutes_in_words)
register.filter("reports_waiting", waiting_reports.count)
register.simple_tag(announcing.current, name="announcement")


@register.filter
def percent(share: float) -> str:
    return _("%(number)d%%") % {"number": round(100 * share)}


@register.filter
def seconds_in_words(seconds: float) -> str:
    if seconds >= 2 * 3600:
        return minutes_in_words(60 * round(seconds / 3600))
    if seconds >= 120:
        return minutes_in_words(round(seconds / 60))
    return _("%(number)s s") % {"number": formats.number_format(seconds, 1)}


@register.filter
def until_in_words(until: datetime) -> str:
    return _("For good") if until == FOR_GOOD else _("Until %(time)s") % {"time": zones.in_words(until)}


@register.filter
def is_in_force(current_end: datetime | None, told_end: datetime | None) -> bool:
    """Whether the sanction that a notice told of is in force. For a permanent one, it told of no end."""
    end = told_end or FOR_GOOD
    return current_end == end and end > timezone.now()


@register.filter
def details_in_words(entry: AuditEntry) -> str:
    details = entry.details
    match entry.act:
        case Act.VOID if details.get("running"):
            return _("It was still running.")
        case Act.DECLARE if details["before"]:
            return _change(_places(details["before"]), _places(details["after"]))
        case Act.DECLARE:
            return _places(details["after"])
        case Act.GIVE_TIME:
            return minutes_in_words(details["minutes"])
        case Act.MUTE | Act.SUSPEND if "before" in details:
            before, after = _end(details["before"]), _end(details["until"])
            change = _change(until_in_words(before), until_in_words(after))
            return _("Shortened: %(change)s") % {"change": change} if after < before else change
        case Act.MUTE | Act.SUSPEND:
            return until_in_words(_end(details["until"]))
        case Act.RIGHTS:
            return _change(*(str(Role(details[when]).label) for when in ("before", "after")))
        case Act.OFF_LADDER:
            since = zones.in_words(datetime.fromisoformat(details["since"]))
            return ngettext(
                "%(count)d win voided, from %(since)s",
                "%(count)d wins voided, from %(since)s",
                details["count"],
            ) % {"count": details["count"], "since": since}
        case Act.VOID_ALL:
            start, end = (zones.in_words(datetime.fromisoformat(details[when])) for when in ("start", "end"))
            return ngettext(
                "%(count)d match, from %(start)s to %(end)s",
                "%(count)d matches, from %(start)s to %(end)s",
                details["count"],
            ) % {"count": details["count"], "start": start, "end": end}
    return ""


def _end(stored: str | None) -> datetime:
    return datetime.fromisoformat(stored) if stored else FOR_GOOD


def _places(places: dict[str, int]) -> str:
    ranked = sorted(places.items(), key=lambda pair: pair[1])
    return ", ".join(f"{place}. {wording.colour_name(colour)}" for colour, place in ranked)


def _change(before: str, after: str) -> str:
    return f"{before} → {after}"
