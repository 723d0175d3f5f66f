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


@transaction.atomic
def delete_guest(user_id: int) -> None:
    """The matches that they played alone go too. Those with anyone else are kept, without their name."""
    # Signing up takes the same lock, so a guest who signs up at the last moment is not deleted.
    guest = User.objects.select_for_update().filter(pk=user_id, kind=User.Kind.GUEST).first()
    if guest is None:
        return
    of_others = Seat.objects.filter(match=OuterRef("pk"), user__isnull=False).exclude(user=guest)
    alone = Match.objects.filter(~Exists(of_others), pk__in=guest.seats.values("match"))
    # Locked first, or the computer could add an event between the log's deletion and the match's.
    Match.objects.filter(pk__in=list(alone.select_for_update().values_list("pk", flat=True))).delete()
    if guest.is_named_guest:
        account_deletion.delete_account(guest)
    else:
        push.disconnect(user_id)
        guest.delete()
