"""Showing a player's changed name on the pages that are open."""

from django.db import transaction
from django.db.models import F

from accounts.models import User
from games.live import push
from games.models import Match


@transaction.atomic
def redraw_open_pages(user: User) -> None:
    """Refresh the open pages that still show the name: their matches, and their opponents' lists."""
    played = user.seats.values("match")
    matches = Match.objects.filter(pk__in=played)
    # Locked in order of id, to avoid deadlocks.
    list(matches.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    matches.update(revision=F("revision") + 1)
    push.everything_changed()
    opponents = set(User.objects.filter(seats__match__in=played).values_list("pk", flat=True))
    for signal in ("matches", "chat"):
        push.signal_users(opponents, signal)
