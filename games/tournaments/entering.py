"""Entering a tournament, and leaving it."""

from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from config.refusals import Conflict, Forbidden
from games import permissions
from games.models import LeaveReason, Seat, Status
from games.rules.interface import RulesError
from games.services import leaving, locking
from games.services.lobby import admission

from .locking import locked, no_such_tournament, save
from .models import Entrant, Tournament

MAX_ENTRANTS: dict[str, int] = {Tournament.System.SWISS: 256, Tournament.System.ROUND_ROBIN: 16}


@transaction.atomic
def join(tournament_id: int, user: User, invite: str = "") -> None:
    """Someone who withdrew from a Swiss may come back, with the points that they had."""
    player = admission.lock_player(user)
    with locked(tournament_id) as tournament:
        if not tournament.admits(player, invite):
            raise no_such_tournament()
        entrant = tournament.entrants.filter(user=player).first()
        if entrant and not entrant.out:
            raise Conflict("already_entered", _("You have already entered this tournament."))
        if not tournament.takes_entries:
            raise Conflict("entries_closed", _("This tournament takes no more players."))
        if entrant and entrant.out == Entrant.Out.REMOVED:
            raise Forbidden("removed", _("A moderator removed you from this tournament."))
        if (
            not entrant
            and not tournament.group_id
            and tournament.organiser_id in permissions.kept_from(player)
        ):
            raise Forbidden("blocked", _("This tournament cannot be joined at the moment."))
        if not entrant and tournament.entrants.count() >= (limit := MAX_ENTRANTS[tournament.system]):
            raise Conflict(
                "tournament_full", _("This tournament is full: it has %(limit)d players.") % {"limit": limit}
            )
        tournament.entrants.update_or_create(user=player, defaults={"out": "", "entered_at": timezone.now()})
        save(tournament)


def withdraw(tournament_id: int, user: User) -> None:
    """Their results stay, and they resign the matches that they are playing in it."""
    with locked(tournament_id) as tournament:
        if not tournament.visible_to(user):
            raise no_such_tournament()
        entrant = tournament.entrants.filter(user=user, out="").first()
        if entrant is None:
            raise Forbidden("not_entered", _("You are not playing in this tournament."))
        if tournament.is_over:
            raise Conflict("tournament_over", _("This tournament is over."))
        take_out(tournament, entrant, Entrant.Out.WITHDREW)
    leave_matches(tournament)


def take_out(tournament: Tournament, entrant: Entrant, why: Entrant.Out) -> None:
    """For a locked tournament. Call `leave_matches` after the commit, or the worker will."""
    if tournament.status == Tournament.Status.OPEN and why != Entrant.Out.REMOVED:
        entrant.delete()
    else:
        entrant.out = why
        entrant.save(update_fields=["out"])
    save(tournament)


def remove_again(tournament_id: int, user_id: int | None) -> None:
    with locked(tournament_id) as tournament:
        for entrant in tournament.entrants.filter(user=user_id):
            take_out(tournament, entrant, Entrant.Out.REMOVED)


def leave_matches(tournament: Tournament) -> None:
    """Take those who are out from their running matches. A damaged one stays, for a moderator."""
    out = dict(tournament.entrants.exclude(out="").values_list("user", "out"))
    seats = Seat.objects.filter(
        match__tournament=tournament, match__status=Status.ACTIVE, user__in=out, left=""
    )
    for match_id, user_id in list(seats.order_by("match").values_list("match", "user")):
        with suppress(RulesError), locking.locked(match_id) as match:
            seat = match.seat_played_by(user_id)
            if match.status == Status.ACTIVE and seat and not seat.left:
                removed = out[user_id] == Entrant.Out.REMOVED
                leaving.leave(match, seat, LeaveReason.REMOVED if removed else LeaveReason.RESIGNED)


def withdraw_from_running(user: User) -> None:
    """For a suspended player, who has left their matches. Open tournaments check them at the start."""
    entries = Entrant.objects.filter(user=user, out="", tournament__status=Tournament.Status.ACTIVE)
    for entrant in list(entries.order_by("tournament")):
        with locked(entrant.tournament_id) as tournament:
            if entries.filter(pk=entrant.pk).exists():
                take_out(tournament, entrant, Entrant.Out.WITHDREW)


def withdraw_all(user: User, among: Q | None = None) -> None:
    """From all their tournaments, or those `among`. It also renews the pages that show their name."""
    entered = Tournament.objects.filter(
        among or Q(), pk__in=Entrant.objects.filter(user=user).values("tournament")
    )
    for tournament_id in list(entered.filter(ended_at=None).values_list("pk", flat=True)):
        with locked(tournament_id) as tournament:
            entrant = tournament.entrants.filter(user=user, out="").first()
            if entrant and not tournament.is_over:
                take_out(tournament, entrant, Entrant.Out.WITHDREW)
        leave_matches(tournament)
    redraw_pages(user)


def redraw_pages(user: User) -> None:
    """Renew the tournaments' pages that show their name."""
    Tournament.objects.filter(entrants__user=user).update(revision=F("revision") + 1)


def export(user: User) -> dict[str, list[Any]]:
    organised = Tournament.objects.filter(organiser=user).select_related("organiser").order_by("pk")
    entered = Entrant.objects.filter(user=user).order_by("pk")
    return {
        "organised": [{"id": each.pk, "name": each.title, "status": each.status} for each in organised],
        "entered": list(entered.values("tournament", "entered_at", "out", "rank")),
    }
