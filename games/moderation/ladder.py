"""Taking a player off the ladder, with their wins, and undoing that."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from config.refusals import Conflict
from games import catalog
from games.live import push
from games.models import CasualReason, Match, Seat, Status
from games.notifications import outbox
from games.ratings import standings
from games.ratings.models import Ladder
from games.services import interventions
from games.services.locking import publish

from . import audit, matches, players
from .models import Act, AuditEntry


def rated_wins(player: User, since: datetime) -> QuerySet[Match]:
    """A first place that everyone shared is a draw."""
    someone_lost = Exists(Seat.objects.filter(match=OuterRef("pk"), place__gt=1))
    finished = Match.objects.filter(someone_lost, rated=True, status=Status.FINISHED, ended_at__gte=since)
    return finished.filter(seats__user=player, seats__place=1).order_by("pk")


def voided_wins(player: User) -> QuerySet[Match]:
    """Those that `take_off` voided, and that nobody has restored or replaced since."""
    later = AuditEntry.objects.filter(match=OuterRef("match"), pk__gt=OuterRef("pk"), act=Act.VOID)
    entries = AuditEntry.objects.filter(~Exists(later), act=Act.VOID, player=player)
    voided = Match.objects.filter(pk__in=entries.values("match"), status=Status.VOIDED, replaced_by=None)
    return voided.order_by("pk")


@transaction.atomic
def take_off(moderator: User, player: User, reason: str, since: datetime) -> None:
    """With very many wins, it voids the oldest, and running it again voids more."""
    player = User.objects.locked(player.pk)
    own_case = players.authorise(moderator, player)
    wins = matches.without_own(moderator, rated_wins(player, since))
    ids = list(wins.values_list("pk", flat=True)[: matches.MAX_VOIDED_AT_ONCE])
    if player.off_ladder and not ids:
        message = _("This player is already off the ladder, and has no win for you to void.")
        raise Conflict("no_change", message)
    unfinished = player.seats.filter(match__rated=True, match__ended_at=None, left="").values("match")
    for match in _lock(Match.objects.filter(Q(pk__in=ids) | Q(pk__in=unfinished))):
        if not match.is_over:
            _make_casual(match, player)
        elif match.status == Status.FINISHED and match.pk in ids:
            losers = [entry.user_id for entry in match.rating_entries.filter(change__lt=0)]
            interventions.void(match)
            _record(moderator, player, match, Act.VOID, reason, losers)
    details: dict[str, Any] = {"since": since.isoformat(), "count": len(ids)}
    entry = audit.record(moderator, Act.OFF_LADDER, reason, player=player, own_case=own_case, **details)
    _set_and_tell(player, entry, off=True)


@transaction.atomic
def put_back(moderator: User, player: User, reason: str) -> None:
    """A match that became casual stays so, since its players went on believing that.

    Another moderator can run it again, for the wins that this one may not restore.
    """
    player = User.objects.locked(player.pk)
    own_case = players.authorise(moderator, player)
    voided = _lock(matches.without_own(moderator, voided_wins(player)))
    if not player.off_ladder and not voided:
        raise Conflict("no_change", _("This player is on the ladder, and has no win for you to restore."))
    for match in voided:
        interventions.restore(match)
        _record(moderator, player, match, Act.RESTORE, reason)
    count = len(voided)
    entry = audit.record(moderator, Act.ON_LADDER, reason, player=player, own_case=own_case, count=count)
    _set_and_tell(player, entry, off=False)


def _lock(found: QuerySet[Match]) -> list[Match]:
    """Lock the matches, then every ladder in order. Locking a ladder only when needed could deadlock."""
    locked = interventions.lock_all(found)
    for game in sorted(catalog.GAMES):
        Ladder.lock(game)
    return locked


def _set_and_tell(player: User, entry: AuditEntry, *, off: bool) -> None:
    params = {"count": entry.details["count"], "reason": entry.reason, "again": player.off_ladder == off}
    player.off_ladder = off
    player.save(update_fields=["off_ladder"])
    standings.refile(player)
    outbox.tell(player, entry.act, params)


def _make_casual(match: Match, player: User) -> None:
    match.rated, match.casual_reason = False, CasualReason.OTHER
    publish(match)
    if match.status == Status.OPEN:
        push.signal_lobby()
    for other in match.people:
        if other != player:
            outbox.tell(other, "match_moderated", {"act": "make_casual"}, match)


def _record(
    moderator: User, player: User, match: Match, act: Act, reason: str, refunded: Collection[int] = ()
) -> None:
    """The opponents are not sent the reason, which is an accusation."""
    own_case = matches.authorise(moderator, match)
    audit.record(moderator, act, reason, match=match, player=player, own_case=own_case)
    for other in match.people:
        if other != player:
            outbox.tell(other, "match_moderated", {"act": act, "refund": other.pk in refunded}, match)
