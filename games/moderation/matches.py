"""What moderators do to matches. The change, its audit entry and its notices commit together."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from config.refusals import Conflict
from games.models import Match, SiteClock, Status
from games.notifications import outbox
from games.services import clocks, forfeits, interventions
from games.services.locking import locked
from games.tournaments import entering, running_matches
from games.tournaments.models import Entrant

from . import audit, players, rights
from .models import Act, AuditEntry

MATCHES_PER_TRANSACTION = 25
MAX_VOIDED_AT_ONCE = 100
"""A preview voids them in one transaction, which on SQLite holds up every move."""


def authorise(moderator: User, match: Match) -> bool:
    involved = match.seat_of(moderator) or rights.reported_by(moderator).filter(seats__match=match).exists()
    # Any result in a tournament moves its other players up or down.
    entered = match.tournament and match.tournament.entrants.filter(user=moderator).exists()
    return rights.authorise(moderator, involved=bool(involved or entered))


def void(moderator: User, match_id: int, reason: str, *, already_notified: User | None = None) -> None:
    """A running match ends permanently. A finished one counts as never played, until it is restored."""
    with _moderating(moderator, match_id, Act.VOID, reason, already_notified) as (match, details):
        details["running"] = match.status == Status.ACTIVE
        interventions.void(match)


def restore(moderator: User, match_id: int, reason: str) -> None:
    with _moderating(moderator, match_id, Act.RESTORE, reason) as (match, _details):
        undone = AuditEntry.objects.filter(match=match, act=Act.UNDO_FORFEIT).order_by("pk").last()
        was_replaced = match.replaced_by is not None
        interventions.restore(match)
        if match.tournament_id and was_replaced and undone and undone.details.get("was_removed"):
            entering.remove_again(match.tournament_id, undone.player_id)
    if match.tournament:
        running_matches.take_out_leavers(match.tournament)


def undo_forfeit(moderator: User, match_id: int, reason: str, colour: str) -> None:
    with _moderating(moderator, match_id, Act.UNDO_FORFEIT, reason) as (match, details):
        # Undoing lets them back into the tournament, which restoring the first result has to take back.
        removed = Entrant.objects.filter(tournament=match.tournament_id or 0, out=Entrant.Out.REMOVED)
        was_removed = removed.filter(user__in=match.seats.filter(colour=colour).values("user")).exists()
        forfeits.undo(match, colour, moderator)
        details.update(colour=colour, was_removed=was_removed)


def declare(moderator: User, match_id: int, reason: str, places: Mapping[str, int]) -> None:
    with _moderating(moderator, match_id, Act.DECLARE, reason) as (match, details):
        details["before"] = interventions.stored_places(match)
        interventions.declare(match, places)
        details["after"] = interventions.stored_places(match)


def remove(moderator: User, match_id: int, reason: str, colour: str) -> None:
    with _moderating(moderator, match_id, Act.REMOVE, reason) as (match, details):
        interventions.remove(match, interventions.removable_seat(match, colour))
        details["colour"] = colour


def set_paused(moderator: User, match_id: int, reason: str, *, paused: bool) -> None:
    with _moderating(moderator, match_id, Act.PAUSE if paused else Act.RESUME, reason) as (match, _details):
        interventions.set_paused(match, paused=paused)


def give_time(moderator: User, match_id: int, reason: str, colour: str, extra: timedelta) -> None:
    with _moderating(moderator, match_id, Act.GIVE_TIME, reason) as (match, details):
        interventions.give_time(match, colour, extra)
        details.update(colour=colour, minutes=int(extra.total_seconds() // 60))


def played_between(player: User, start: datetime, end: datetime) -> QuerySet[Match]:
    """Their running and finished matches that were in play at any time from `start` until `end`."""
    in_play = Q(status=Status.ACTIVE) | Q(status=Status.FINISHED, ended_at__gte=start)
    return Match.objects.filter(in_play, seats__user=player, started_at__lt=end).order_by("pk")


def without_own(moderator: User, found: QuerySet[Match]) -> QuerySet[Match]:
    """Those that `authorise` lets this moderator act on."""
    if rights.is_only_staff(moderator):
        return found
    found = found.exclude(tournament__entrants__user=moderator)
    return found.exclude(seats__user=moderator).exclude(seats__user__in=rights.reported_by(moderator))


def void_all(moderator: User, player: User, reason: str, start: datetime, end: datetime) -> None:
    """Void a player's matches in short transactions, so that other matches are not held up.

    If it is interrupted, or there are very many, running it again voids the rest.
    """
    own_case = players.authorise(moderator, player)
    found = without_own(moderator, played_between(player, start, end))
    ids = list(found.values_list("pk", flat=True)[:MAX_VOIDED_AT_ONCE])
    if not ids:
        raise Conflict("no_matches", _("There is no match for you to void in that period."))
    period: dict[str, Any] = {"start": start.isoformat(), "end": end.isoformat(), "count": len(ids)}
    for first in range(0, len(ids), MATCHES_PER_TRANSACTION):
        with transaction.atomic():
            if first == 0:
                entry = audit.record(
                    moderator, Act.VOID_ALL, reason, player=player, own_case=own_case, **period
                )
                outbox.tell(player, "matches_voided", {"count": len(ids), "reason": entry.reason})
            batch = Match.objects.filter(pk__in=ids[first : first + MATCHES_PER_TRANSACTION])
            for match in interventions.lock_all(batch):
                if interventions.has_result_or_will(match):
                    void(moderator, match.pk, reason, already_notified=player)


@transaction.atomic
def set_clocks_paused(moderator: User, reason: str, *, paused: bool) -> None:
    rights.authorise(moderator)
    if SiteClock.load(lock=True).paused == paused:
        message = _("The clocks are already paused.") if paused else _("The clocks are already running.")
        raise Conflict("no_change", message)
    audit.record(moderator, Act.PAUSE_CLOCKS if paused else Act.RESUME_CLOCKS, reason)
    clocks.pause_all(paused=paused)


@contextmanager
def _moderating(
    moderator: User, match_id: int, act: Act, reason: str, already_notified: User | None = None
) -> Iterator[tuple[Match, dict[str, Any]]]:
    """Lock a match for a change, then write the audit entry and notify the players.

    The caller puts the entry's details in the yielded dict. Its `colour`, if any, is the seat concerned.
    """
    with locked(match_id) as match:
        own_case = authorise(moderator, match)
        details: dict[str, Any] = {}
        yield match, details
        player = match.seat(details["colour"]).user if "colour" in details else None
        entry = audit.record(moderator, act, reason, match=match, player=player, own_case=own_case, **details)
        linked = match.replaced_by if act == Act.UNDO_FORFEIT else match
        for seat in match.seating:
            if seat.user and seat.user != already_notified:
                params = {"act": act, "reason": entry.reason, "you": seat.user == player}
                outbox.tell(seat.user, "match_moderated", details | params, linked, about=player)
