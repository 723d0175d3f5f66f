"""Blocking a player, which also ends shared open tables and offers to cancel. Running matches go on.

The player is also removed from the blocker's own tournaments.
"""

from django.db import transaction
from django.db.models import Q

from accounts import blocks
from accounts.models import User
from games.following import follows
from games.live import push
from games.models import Match, Status
from games.services import leaving
from games.services.lobby import tables
from games.services.locking import locked, publish
from games.tournaments import field


@transaction.atomic
def block(user: User, other: User) -> None:
    """Raises `Refusal`. Each effect could have another cause, so the other player cannot tell."""
    # Joining and challenging lock their player, so neither can add a shared table meanwhile.
    list(User.objects.filter(pk__in=[user.pk, other.pk]).select_for_update(no_key=True).order_by("pk"))
    blocks.block(user, other)
    follows.unfollow(user, other)
    shared = Match.objects.filter(seats__user=user).filter(seats__user=other)
    pending = shared.filter(Q(status=Status.OPEN) | Q(status=Status.ACTIVE, seats__wants_cancel=True))
    for match_id in sorted(set(pending.values_list("pk", flat=True))):
        with locked(match_id) as match:
            _end_pending(match, user, other)
    field.remove_blocked(user, other)
    push.signal_users([user.pk], "chat")


def _end_pending(match: Match, user: User, other: User) -> None:
    blocker, blocked = match.seat_of(user), match.seat_of(other)
    if not blocker or not blocked:
        return
    if match.status == Status.OPEN:
        tables.separate(match, blocker, blocked)
    elif match.status == Status.ACTIVE and (blocker.wants_cancel or blocked.wants_cancel):
        leaving.lapse_cancel_offers(match)
        publish(match)
