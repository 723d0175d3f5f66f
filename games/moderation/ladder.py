"""Taking a player off the ladder, with their wins, and undoing that."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from config.refusals import Conflict
from games.live import push
from games.models import CasualReason, Match, Seat, Status
from games.notifications import outbox
from games.ratings import standings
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
    """Those that `take_off` voided, and that nobody has restored since."""
    later = AuditEntry.objects.filter(match=OuterRef("match"), pk__gt=OuterRef("pk"), act=Act.VOID)
    entries = AuditEntry.objects.filter(~Exists(later), act=Act.VOID, player=player)
    return Match.objects.filter(pk__in=entries.values("match"), status=Status.VOIDED).order_by("pk")


@transaction.atomic
def take_off(moderator: User, player: User, reason: str, since: datetime) -> None:
    """With very many wins, it voids the oldest, and running it again voids more."""
    player = User.objects.locked(player.pk)
    own_case = players.authorise(moderator, player)
    wins = matches.without_own(moderator, rated_wins(player, since))
    ids = list(wins.values_list("pk", flat=True)[: matches.MAX_VOIDED_AT_ONCE])
    if player.off_ladder and not ids:
        raise Conflict(
            "no_change", _("This player is already off the ladder, and has no win for you to void.")
        )
    unfinished = player.seats.filter(match__rated=True, match__ended_at=None, left="").values("match")
    for match in interventions.lock_all(Match.objects.filter(Q(pk__in=ids) | Q(pk__in=unfinished))):
        if not match.is_over:
            _make_casual(match)
        elif match.status == Status.FINISHED and match.pk in ids:
            interventions.void(match)
            _record(moderator, player, match, Act.VOID, reason)
    _set_off_ladder(player, off=True)
    details: dict[str, Any] = {"since": since.isoformat(), "count": len(ids)}
    entry = audit.record(moderator, Act.OFF_LADDER, reason, player=player, own_case=own_case, **details)
    outbox.tell(player, "off_ladder", {"count": len(ids), "reason": entry.reason})


@transaction.atomic
def put_back(moderator: User, player: User, reason: str) -> None:
    """A match that became casual stays so, since its players went on believing that."""
    player = User.objects.locked(player.pk)
    own_case = players.authorise(moderator, player)
    if not player.off_ladder:
        raise Conflict("no_change", _("This player is not off the ladder."))
    voided = interventions.lock_all(matches.without_own(moderator, voided_wins(player)))
    restorable = list(filter(interventions.is_restorable, voided))
    for match in restorable:
        interventions.restore(match)
        _record(moderator, player, match, Act.RESTORE, reason)
    _set_off_ladder(player, off=False)
    count = len(restorable)
    entry = audit.record(moderator, Act.ON_LADDER, reason, player=player, own_case=own_case, count=count)
    outbox.tell(player, "on_ladder", {"count": count, "reason": entry.reason})


def _set_off_ladder(player: User, *, off: bool) -> None:
    player.off_ladder = off
    player.save(update_fields=["off_ladder"])
    standings.refile(player)


def _make_casual(match: Match) -> None:
    match.rated, match.casual_reason = False, CasualReason.MODERATOR
    publish(match)
    if match.status == Status.OPEN:
        push.signal_lobby()


def _record(moderator: User, player: User, match: Match, act: Act, reason: str) -> None:
    """The opponents are not sent the reason, which is an accusation."""
    audit.record(
        moderator, act, reason, match=match, player=player, own_case=matches.authorise(moderator, match)
    )
    for seat in match.seating:
        if seat.user and seat.user != player:
            outbox.tell(seat.user, "match_moderated", {"act": act, "refund": seat.place != 1}, match)
