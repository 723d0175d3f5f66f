"""Who is listed where. The leaderboard, profiles and the counts behind the ranks all ask here."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from accounts.models import User

from .models import Shelf

IDLE_AFTER = timedelta(days=90)


class Tab(NamedTuple):
    """One list of the leaderboard. A rank counts only the players of the same list."""

    is_for_bots: bool
    active: Shelf
    idle: Shelf

    def accounts(self, prefix: str = "") -> Q:
        """Those that it lists. `prefix` is the lookup path to the user, such as "user__"."""
        return Q(**{f"{prefix}is_bot": self.is_for_bots}) & ~hidden_accounts(prefix)


PEOPLE = Tab(False, Shelf.ACTIVE, Shelf.IDLE)
BOTS = Tab(True, Shelf.ACTIVE_BOT, Shelf.IDLE_BOT)
TABS = (PEOPLE, BOTS)


def tab_of(user: User) -> Tab:
    """The one that lists them, unless they are hidden."""
    return BOTS if user.is_bot else PEOPLE


def tabs_by_user(user_ids: Collection[int]) -> dict[int, Tab]:
    """Without those who are hidden. One query."""
    listed = User.objects.filter(pk__in=user_ids).exclude(hidden_accounts())
    return {pk: BOTS if is_bot else PEOPLE for pk, is_bot in listed.values_list("pk", "is_bot")}


def hidden_accounts(prefix: str = "") -> Q:
    """Accounts that no tab lists."""
    return (
        Q(**{f"{prefix}suspended_until__gt": timezone.now()})
        | Q(**{f"{prefix}kind__in": [User.Kind.DELETED, User.Kind.CHILD]})
        | Q(**{f"{prefix}is_active": False})
        | Q(**{f"{prefix}off_ladder": True})
    )


def idle_before() -> datetime:
    return timezone.now() - IDLE_AFTER
