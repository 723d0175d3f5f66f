"""How long a guest's matches are kept, and moving them to an account."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max

from accounts.models import User
from games import permissions
from games.models import Match

from . import lobby
from .locking import locked, publish

LIFETIME = timedelta(days=30)
"""Counted from the last play in any of their matches."""
TIMES_OF_PLAY = ("created_at", "turn_started_at", "ended_at")


def kept_until(guest: User) -> datetime:
    latest = Match.objects.filter(seats__user=guest).aggregate(*map(Max, TIMES_OF_PLAY))
    return max([guest.date_joined, *filter(None, latest.values())]) + LIFETIME


def lock(user_id: int) -> User | None:
    """None if they have signed up. An opponent who holds a match can still write rows that refer to them."""
    return User.objects.select_for_update(no_key=True).filter(pk=user_id, kind=User.Kind.GUEST).first()


@transaction.atomic
def hand_over_matches(guest: User, account: User) -> bool:
    """For a guest who logs in, to an account or as the guest of another device. Returns whether all moved."""
    if not lock(guest.pk):
        return True
    if account.is_guest and not account.first_name:
        account.first_name = guest.first_name
        account.save(update_fields=["first_name"])
    for match_id in sorted(guest.seats.values_list("match_id", flat=True)):
        with locked(match_id) as match:
            if account in match.people or permissions.refusal_to_join(account, match):
                continue
            match.seats.filter(user=guest).update(user=account)
            del match.seating
            if match.host_id == guest.pk:
                match.host = account
            publish(match)
    all_moved = not guest.seats.exists()
    lobby.withdraw_all(guest)  # Or a match would start with a seat that nobody can play.
    return all_moved
