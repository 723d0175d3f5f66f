"""What becomes of a guest who does not sign up. Nothing else ever deletes a match."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.background import claims
from games.live import push
from games.models import Match
from games.services.locking import locked, publish

KEPT_FOR = timedelta(days=30)


@transaction.atomic
def hand_over_matches(guest: User, account: User) -> None:
    """A guest has logged in to an account. They played only the computer, so nobody else is concerned."""
    if not User.objects.select_for_update().filter(pk=guest.pk, kind=User.Kind.GUEST).first():
        return
    for match_id in sorted(guest.seats.values_list("match_id", flat=True)):
        with locked(match_id) as match:
            match.seats.filter(user=guest).update(user=account)
            match.host = account
            publish(match)


def clear_old_guests() -> None:
    old = User.objects.filter(kind=User.Kind.GUEST, date_joined__lt=timezone.now() - KEPT_FOR)
    claims.run_each(old.order_by("date_joined").values_list("pk", flat=True), _clear)


@transaction.atomic
def _clear(user_id: int) -> None:
    # Signing up takes the same lock, so whoever does so at the last moment keeps everything.
    guest = User.objects.select_for_update().filter(pk=user_id, kind=User.Kind.GUEST).first()
    if guest is None:
        return
    theirs = Match.objects.filter(pk__in=guest.seats.values("match"))
    # Locked first, or the computer could add an event between the log's deletion and the match's.
    Match.objects.filter(pk__in=list(theirs.select_for_update().values_list("pk", flat=True))).delete()
    push.disconnect(user_id)
    guest.delete()
