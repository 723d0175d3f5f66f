"""Deleting guests who have stopped coming. No other code deletes a match."""

import operator
from functools import reduce

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import User
from games.background import claims
from games.live import push
from games.models import Kind, Match, Seat, Status
from games.services import guests

from . import account_deletion


def clear_old_guests() -> None:
    long_ago = timezone.now() - guests.LIFETIME
    played_since = reduce(
        operator.or_, (Q(**{f"match__{time}__gte": long_ago}) for time in guests.TIMES_OF_PLAY)
    )
    awaited = Q(match__kind=Kind.PEOPLE, match__status__in=[Status.OPEN, Status.ACTIVE], left="")
    old = User.objects.filter(
        ~Exists(Seat.objects.filter(played_since | awaited, user=OuterRef("pk"))),
        kind=User.Kind.GUEST,
        date_joined__lt=long_ago,
    )
    claims.run_each(old.order_by("date_joined").values_list("pk", flat=True), delete_guest)


def delete_guest(user_id: int) -> None:
    """The matches that they played alone go too. Those with anyone else are kept, without their name."""
    with transaction.atomic():
        # Signing up takes this lock too, so a guest who signs up at the last moment is not deleted.
        guest = guests.lock(user_id)
        if guest is None:
            return
        _delete_own_matches(guest)
        if not guest.is_named_guest:
            push.disconnect(user_id)
            guest.delete()
            return
        guest.is_active = False  # They can no longer sign up.
        guest.save(update_fields=["is_active"])
    # Outside the transaction, as it locks matches that opponents may hold.
    account_deletion.delete_account(guest)


def _delete_own_matches(guest: User) -> None:
    of_others = Seat.objects.filter(match=OuterRef("pk"), user__isnull=False).exclude(user=guest)
    alone = Match.objects.filter(~Exists(of_others), pk__in=guest.seats.values("match"))
    # Locked first, or the computer could add an event between the log's deletion and the match's.
    Match.objects.filter(pk__in=list(alone.select_for_update().values_list("pk", flat=True))).delete()
