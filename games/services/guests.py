"""How long a guest's matches are kept, and moving them to an account."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max

from accounts.models import User
from games import permissions
from games.models import Match

from .locking import locked, publish

LIFETIME = timedelta(days=30)
"""Counted from the last play in any of their matches."""
TIMES_OF_PLAY = ("created_at", "turn_started_at", "ended_at")


def kept_until(guest: User) -> datetime:
    latest = Match.objects.filter(seats__user=guest).aggregate(*map(Max, TIMES_OF_PLAY))
    return max([guest.date_joined, *filter(None, latest.values())]) + LIFETIME


@transaction.atomic
def hand_over_matches(guest: User, account: User) -> bool:
    """For a guest who logs in, to an account or as the guest of another device. Returns whether all moved."""
    if not User.objects.select_for_update().filter(pk=guest.pk, kind=User.Kind.GUEST).first():
        return True
    for match_id in sorted(guest.seats.values_list("match_id", flat=True)):
        with locked(match_id) as match:
            if not _may_take_over(account, match):
                continue
            match.seats.filter(user=guest).update(user=account)
            del match.seating
            if match.host_id == guest.pk:
                match.host = account
            publish(match)
    return not guest.seats.exists()


def _may_take_over(account: User, match: Match) -> bool:
    if len(match.people) == 1:
        return True
    is_free = account not in match.people and not permissions.refusal_to_join(account, match.people)
    return is_free and account.may_play_people
