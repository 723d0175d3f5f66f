"""What moderators do about players. The change, its audit entry and its notice commit together."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import FOR_GOOD, User
from config.refusals import Conflict, Forbidden
from games.live import push
from games.models import Match, Status
from games.notifications import outbox
from games.ratings import standings
from games.services import interventions, lobby
from games.tournaments import entering, organising
from games.tournaments.models import Tournament

from . import audit, rights
from .models import Act, AuditEntry


def running_matches(player: User) -> QuerySet[Match]:
    return Match.objects.filter(seats__user=player, seats__left="", status=Status.ACTIVE).order_by("pk")


def authorise(moderator: User, player: User) -> bool:
    """Like `rights.authorise`. A current opponent is involved: suspending the player would win the match."""
    rights.authorise(moderator)
    if not player.may_play_people:
        raise Conflict("no_account", _("This is a guest or a deleted account."))
    if rights.has_any_rights(player) and not moderator.is_superuser and player != moderator:
        raise Forbidden("staff", _("Only a superuser can act on a member of staff."))
    own = Match.objects.filter(seats__user=moderator, status=Status.ACTIVE)
    opponents = player.seats.filter(match__in=own, left="").exists()
    reported = rights.reported_by(moderator).filter(pk=player.pk).exists()
    return rights.authorise(moderator, involved=player == moderator or opponents or reported)


def warn(moderator: User, player: User, reason: str) -> None:
    with _moderating(moderator, player, Act.WARN, reason):
        pass  # A warning is only a notice and an audit entry.


def sanction_end(player: User, act: Act) -> datetime | None:
    """When their mute or suspension ends, if they are under one."""
    if act == Act.MUTE:
        return player.muted_until if player.is_muted else None
    return player.suspended_until if player.is_suspended else None


def check_length(current_end: datetime | None, until: datetime, *, shorten: bool) -> None:
    if current_end and until < current_end and not shorten:
        message = _("That would end the standing sanction sooner. To do so, tick “Shorten it”.")
        raise Conflict("would_shorten", message)


def end_of(length: timedelta | None) -> datetime:
    return timezone.now() + length if length else FOR_GOOD


def mute(
    moderator: User, player: User, reason: str, length: timedelta | None, *, shorten: bool = False
) -> None:
    """Stop them writing in any chat for `length`, or permanently if it is None."""
    until = end_of(length)
    with _moderating(moderator, player, Act.MUTE, reason, until, shorten=shorten) as (player, _entry):
        player.muted_until = until
        player.save(update_fields=["muted_until"])
        push.signal_users([player.pk], "chat")


def unmute(moderator: User, player: User, reason: str) -> None:
    with _moderating(moderator, player, Act.UNMUTE, reason) as (player, _entry):
        if not player.is_muted:
            raise Conflict("no_change", _("This player is not muted."))
        player.muted_until = None
        player.save(update_fields=["muted_until"])
        push.signal_users([player.pk], "chat")


def check_suspension(moderator: User, player: User) -> bool:
    own_case = authorise(moderator, player)
    if player == moderator:
        raise Forbidden("oneself", _("You cannot suspend yourself."))
    return own_case


def suspend(
    moderator: User, player: User, reason: str, length: timedelta | None, *, shorten: bool = False
) -> None:
    """Suspend for `length`, or permanently. They leave all tables and matches, so nobody waits for them."""
    check_suspension(moderator, player)
    until = end_of(length)
    with _moderating(moderator, player, Act.SUSPEND, reason, until, shorten=shorten) as (player, entry):
        changes_ban = FOR_GOOD in (player.suspended_until, until)
        player.suspended_until, player.suspension_reason = until, entry.reason
        player.save(update_fields=["suspended_until", "suspension_reason"])
        player.end_sessions()
        push.disconnect(player.pk)
        lobby.withdraw_all(player)
        organising.cancel_all(player, Tournament.EndReason.STOPPED)
        running = interventions.lock_all(running_matches(player))
        standings.refile(player)
        for match in running:
            _remove_from_match(player, match)
        entering.withdraw_from_running(player)
        if changes_ban:
            entering.rank_again(player)


def unsuspend(moderator: User, player: User, reason: str) -> None:
    with _moderating(moderator, player, Act.UNSUSPEND, reason) as (player, _entry):
        if not player.is_suspended:
            raise Conflict("no_change", _("This player is not suspended."))
        was_banned = player.suspended_until == FOR_GOOD
        player.suspended_until, player.suspension_reason = None, ""
        player.save(update_fields=["suspended_until", "suspension_reason"])
        standings.refile(player)
        if was_banned:
            entering.rank_again(player)


@contextmanager
def _moderating(
    moderator: User,
    player: User,
    act: Act,
    reason: str,
    until: datetime | None = None,
    *,
    shorten: bool = False,
) -> Iterator[tuple[User, AuditEntry]]:
    """Lock a player and write the audit entry. After the change, notify them."""
    reason = audit.checked_reason(reason)
    with transaction.atomic():
        player = User.objects.locked(player.pk)
        own_case = authorise(moderator, player)
        details: dict[str, Any] = {}
        if until:
            current_end = sanction_end(player, act)
            check_length(current_end, until, shorten=shorten)
            ends = {"until": until, "before": current_end}
            details = {key: None if end == FOR_GOOD else end.isoformat() for key, end in ends.items() if end}
        entry = audit.record(moderator, act, reason, player=player, own_case=own_case, **details)
        yield player, entry
        end = None if until == FOR_GOOD else until
        outbox.tell(player, "player_moderated", {"act": act, "reason": entry.reason, "until": end})


def _remove_from_match(player: User, match: Match) -> None:
    seat = match.seat_of(player)
    if match.status != Status.ACTIVE or seat is None or seat.left:
        return
    try:
        interventions.remove(match, seat)
    except Conflict:
        interventions.void(match)  # Its log is damaged, so nobody could play on.
    for other in match.seating:
        if other.user and other != seat:
            params = {"act": Act.REMOVE if seat.left else Act.VOID}
            outbox.tell(other.user, "match_moderated", params, match, about=player)
