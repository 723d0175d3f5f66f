"""Taking your data with you, and deleting your account."""

from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts import personal_data
from accounts.models import User
from games import ending, push
from games.chat import reading, writing
from games.models import LeaveReason, Match, Vacation
from games.notifications import inbox
from games.ratings import standings
from games.ratings.models import Entry

from . import leaving, lobby


def export(user: User) -> dict[str, Any]:
    """Positions and seeds are left out, since those of a running match are secret."""
    matches = Match.objects.filter(seats__user=user).defer("snapshot", "seed").order_by("pk")
    ratings = Entry.objects.filter(user=user).order_by("game", "number")
    return {
        "site": settings.BASE_URL,
        "exported_at": timezone.now(),
        **personal_data.export(user),
        "matches": [_summary(match, user) for match in matches.prefetch_related("seats__user").iterator(500)],
        "ratings": list(ratings.values("game", "match", "before", "change")),
        "vacations": list(Vacation.objects.filter(user=user).values("started_at", "ends_at")),
        "chat": reading.export(user),
        "notices": inbox.export(user),
    }


def _summary(match: Match, user: User) -> dict[str, Any]:
    facts = ("id", "game", "status", "clock", "rated", "private", "created_at", "started_at", "ended_at")
    places = ending.places(match)
    return {
        **{name: getattr(match, name) for name in facts},
        "url": settings.BASE_URL + match.get_absolute_url(),
        "seats": [
            {
                "colour": seat.colour,
                "name": seat.name,
                "place": places.get(seat.colour),
                "left": seat.left or None,
                "you": seat.user_id == user.pk,
            }
            for seat in match.seating
        ],
    }


def delete_account(user: User) -> None:
    """Resign the user's matches and erase who they were. Everyone else keeps their history."""
    # Leaving comes first, so that after a crash the account is still there to try again.
    _leave_everything(user)
    with transaction.atomic():
        inbox.erase(user)
        personal_data.anonymise(user)
        writing.erase(user)
        Vacation.objects.filter(user=user).delete()
        push.disconnect(user.pk)
    # Another tab may have taken a seat meanwhile.
    _leave_everything(user)
    standings.refile(user)
    _redraw_open_pages(user)


def _leave_everything(user: User) -> None:
    lobby.withdraw_all(user)
    leaving.leave_all(user, LeaveReason.RESIGNED)


@transaction.atomic
def _redraw_open_pages(user: User) -> None:
    """Those of their matches, and their opponents' lists, still show the name."""
    played = user.seats.values("match")
    matches = Match.objects.filter(pk__in=played)
    list(matches.select_for_update(no_key=True).order_by("pk").values_list("pk"))  # By id, against deadlocks.
    matches.update(revision=F("revision") + 1)
    push.everything_changed()
    opponents = set(User.objects.filter(seats__match__in=played).values_list("pk", flat=True))
    for signal in ("matches", "chat"):
        push.signal_users(opponents, signal)
