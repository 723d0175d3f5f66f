"""Tournaments that repeat. Each function takes a locked tournament, and locks its series after it."""

from datetime import UTC, datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from config.refusals import Forbidden, Invalid
from games.models import Member, terms
from games.notifications import quiet_hours

from . import lifecycle, notices
from .locking import save
from .models import Series, Tournament

LAST_DAY_OF_EVERY_MONTH = 28
_COPIED = ("name", "organiser", "invite", "system", "rounds", "at_word", "allows_vacation", *terms.NAMES)


def may_repeat(user: User, group_id: int | None) -> bool:
    """Staff, and a group's leaders in their group."""
    if group_id:
        return user.has_access and Member.objects.filter(group=group_id, user=user, is_leader=True).exists()
    return user.has_access and (user.is_staff or user.has_perm("moderation.moderate"))


def set_schedule(tournament: Tournament, user: User, repeat: str) -> None:
    """Make it repeat from its start, in the user's time zone. The caller saves it."""
    start, zone = tournament.starts_at, quiet_hours.zone_of(user)
    if not may_repeat(user, tournament.group_id):
        raise Forbidden("not_staff", _("Only staff, or a group’s leaders, can make a tournament repeat."))
    if start is None:
        raise Invalid("bad_start", _("A tournament that repeats needs a time to start."))
    if repeat == Series.Repeat.MONTHLY and start.astimezone(zone).day > LAST_DAY_OF_EVERY_MONTH:
        message = _("A monthly tournament must start by the 28th, as every month has that day.")
        raise Invalid("bad_start", message)
    fields = {"repeat": repeat, "first_start": start, "latest_start": start, "time_zone": str(zone)}
    tournament.series = Series(pk=tournament.series_id, **fields)
    tournament.series.save()


def open_next(tournament: Tournament) -> None:
    """Once the open one of a series has started, or was called off."""
    series = _locked_while_it_lasts(tournament)
    if series is None:
        return
    is_allowed = may_repeat(tournament.organiser, tournament.group_id)
    organiser = tournament.organiser if is_allowed else _other_leader(tournament)
    if organiser is None:
        end(tournament)
        return
    series.latest_start = date_after(series, max(series.latest_start, timezone.now()))
    series.save()
    following = Tournament(**{name: getattr(tournament, name) for name in _COPIED}, series=series)
    following.organiser, following.starts_at = organiser, series.latest_start
    if following.system == Tournament.System.ROUND_ROBIN:
        following.rounds = None
    lifecycle.schedule(following)
    following.save()


def hand_over(tournament: Tournament) -> bool:
    """When the organiser of a group's series goes, another leader keeps it going. False if none can."""
    leader = tournament.lasting_series and _other_leader(tournament)
    if leader:
        tournament.organiser = leader
        save(tournament)
    return bool(leader)


def _other_leader(tournament: Tournament) -> User | None:
    leaders = tournament.group.leaders.exclude(pk=tournament.organiser_id) if tournament.group else ()
    return next((each for each in leaders if each.has_access), None)


def date_after(series: Series, moment: datetime) -> datetime:
    """From the first date, not the last, which a change to summer time may have moved by an hour."""
    first = series.first_start.astimezone(ZoneInfo(series.time_zone))

    def date(number: int) -> datetime:
        if series.repeat == Series.Repeat.WEEKLY:
            return (first + timedelta(weeks=number)).astimezone(UTC)
        years, month = divmod(first.month - 1 + number, 12)
        return first.replace(
            first.year + years, month + 1, min(first.day, LAST_DAY_OF_EVERY_MONTH)
        ).astimezone(UTC)

    return next(start for start in map(date, count(1)) if start > moment)


def end(tournament: Tournament, *, by: User | None = None) -> None:
    """No further tournament opens. The organiser is told, and so are its present and its last players."""
    if series := _locked_while_it_lasts(tournament):
        series.ended_at = timezone.now()
        series.save()
        latest = series.tournaments.order_by("-pk")[:2]
        told = [tournament.organiser, *(user for each in latest for user in notices.players_of(each))]
        notices.tell_all([user for user in told if user != by], tournament, "series_ended")


def rename(tournament: Tournament, name: str) -> None:
    """And with it its whole series."""
    tournament.name = name
    save(tournament)
    if tournament.series:
        others = tournament.series.tournaments.exclude(pk=tournament.pk)
        others.update(name=tournament.name, revision=F("revision") + 1)


def _locked_while_it_lasts(tournament: Tournament) -> Series | None:
    if tournament.series_id is None:
        return None
    return (
        Series.objects.select_for_update(no_key=True).filter(pk=tournament.series_id, ended_at=None).first()
    )
