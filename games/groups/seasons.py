"""The dates of a group's seasons."""

from collections.abc import Sequence
from datetime import date, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from config.refusals import Conflict, Invalid
from games.models import Group
from games.notifications import quiet_hours

from . import membership
from .models import Season

MAX_SEASONS = 100
FIRST_LENGTH = timedelta(days=364)
YEARS = range(2000, 2200)


def start_first(group: Group, leader: User) -> None:
    zone = quiet_hours.zone_of(leader)
    today = timezone.localdate(timezone=zone)
    group.seasons.create(first_day=today, last_day=today + FIRST_LENGTH, time_zone=str(zone))


def current(seasons: Sequence[Season]) -> Season:
    """Of a group's seasons, newest first: the last that has started, or else the next."""
    return next((season for season in seasons if season.has_started), seasons[-1])


@transaction.atomic
def set_dates(leader: User, group_id: int, season_id: int | None, first_day: date, last_day: date) -> Season:
    """Of a new season if `season_id` is None. That ends the season which it starts in on the day before."""
    group = membership.lock_as_leader(leader, group_id)
    if first_day.year not in YEARS or last_day.year not in YEARS:
        raise Invalid("bad_dates", _("Check the years of these dates."))
    if last_day < first_day:
        raise Invalid("bad_dates", _("A season cannot end before it starts."))
    others = group.seasons.exclude(pk=season_id or 0)
    if others.count() >= MAX_SEASONS:
        message = _("A group has at most %(limit)d seasons.")
        raise Conflict("too_many_seasons", message % {"limit": MAX_SEASONS})
    if season_id is None:
        running = others.filter(first_day__lt=first_day, last_day__gte=first_day)
        running.update(last_day=first_day - timedelta(days=1))
    if others.filter(first_day__lte=last_day, last_day__gte=first_day).exists():
        raise Conflict(
            "seasons_overlap", _("These dates overlap another season. Change that one’s dates first.")
        )
    season = group.seasons.filter(pk=season_id or 0).first() or Season(
        group=group, time_zone=str(quiet_hours.zone_of(leader))
    )
    season.first_day, season.last_day = first_day, last_day
    season.save()
    return season
