"""Undoing what an organiser did. `games.moderation` checks the rights, and writes the audit log."""

from contextlib import suppress

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from config.refusals import Conflict, Refusal
from games.models import EndReason, Match, Status
from games.services import forfeits, interventions

from . import acts, field, lifecycle
from .locking import save
from .models import Entrant, OrganiserAct, Table, Tournament

Kind = OrganiserAct.Kind


def undoable(tournament: Tournament) -> list[OrganiserAct]:
    """Newest first: the acts whose effect still stands."""
    latest: dict[object, OrganiserAct] = {}
    kinds = [Kind.REMOVE, Kind.RESULT, Kind.CORRECT, Kind.FINISH]
    for act in acts.of(tournament).filter(kind__in=kinds, is_undone=False):
        latest.setdefault(act.entrant or act.table or act.kind, act)
    is_called_off = tournament.status == Tournament.Status.CANCELLED
    return [act for act in latest.values() if _still_stands(tournament, act) and not is_called_off]


def _still_stands(tournament: Tournament, act: OrganiserAct) -> bool:
    if act.entrant:
        return act.entrant.out == Entrant.Out.EXCLUDED
    if act.table:
        return act.table.places is not None
    return tournament.is_over and tournament.end_reason == Tournament.EndReason.FINISHED_EARLY


def lock_counted_matches(tournament_id: int) -> list[Match]:
    """In a transaction, before the tournament is locked."""
    counted = Match.objects.filter(
        tournament=tournament_id, status=Status.FINISHED, end_reason=EndReason.COUNTED
    )
    return interventions.lock_all(counted)


def undo(tournament: Tournament, act_id: int, moderator: User, counted: list[Match]) -> None:
    """For a locked tournament."""
    act = next((each for each in undoable(tournament) if each.pk == act_id), None)
    if act is None:
        raise Conflict("not_now", _("That cannot be done now. Things may have changed since you looked."))
    act.is_undone = True
    act.save()
    if act.entrant:
        field.let_back_in(tournament, act.entrant)
    elif act.table:
        _put_result_back(tournament, act.table, act.places_before)
    else:
        _reopen(tournament, moderator, counted)
    tournament.waiting_since = None
    lifecycle.store_ranks(tournament)
    save(tournament)


def _put_result_back(tournament: Tournament, table: Table, places: list[int | None] | None) -> None:
    table.places = places
    if places is None and table.match_id is None and table.round == tournament.round:
        table.state = Table.State.PLAYING
    table.save()


def _reopen(tournament: Tournament, moderator: User, counted: list[Match]) -> None:
    """Its counted matches go on from their positions, where their players still can.

    One that is played in one sitting is left paused, as its players may have gone home.
    """
    lifecycle.reopen(tournament)
    tournament.paused = not tournament.is_slow
    save(tournament)
    for match in counted:
        with suppress(Refusal), transaction.atomic():
            forfeits.undo_count(match, moderator)
            tournament.tables.filter(match=match.replaced_by).update(is_paused=tournament.paused)
    tournament.refresh_from_db()  # Each new match has saved it.
