"""Tables that are played with the box or on one device, and the results that the organiser enters."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from config.refusals import Conflict, Invalid, NotFound
from games.models import EndReason, Match, Status
from games.ratings.models import Ladder
from games.services import finish

from . import acts, lifecycle, notices
from .locking import tournament_over
from .models import OrganiserAct, Table, Tournament
from .results import is_moderated

CORRECTION_TIME = timedelta(days=7)
"""After the tournament's end."""

Places = Sequence[int | None]


def takes_results(tournament: Tournament) -> bool:
    ended_at = tournament.ended_at if tournament.status == Tournament.Status.FINISHED else None
    is_recent = ended_at is not None and timezone.now() < ended_at + CORRECTION_TIME
    return not tournament.rated and (tournament.is_running or is_recent)


def find_table(tournament_id: int, round_number: int, number: int) -> Table:
    tables = Table.objects.filter(tournament__pk=tournament_id, round=round_number, number=number)
    table = tables.exclude(state=Table.State.PLANNED).first()
    if table is None or len(table.players) < 2:
        raise NotFound("no_such_table", _("This tournament has no such table."))
    return table


def move_to_board(tournament_id: int, user: User, round_number: int, number: int) -> None:
    """Its running match is cancelled, and the table waits for its result to be entered."""
    with _locked_table(tournament_id, user, round_number, number) as (tournament, table):
        if not _cancel_running_match(tournament, table):
            raise Conflict("match_over", _("This table has no running match."))
        table.save()
        acts.record(tournament, user, OrganiserAct.Kind.TO_BOARD, table=table)
        _tell(tournament, table, user, "table")


def enter_result(tournament_id: int, user: User, round_number: int, number: int, places: Places) -> None:
    """`places` are in seat order, with None for someone who did not come. An ended match is left as it is."""
    with _locked_table(tournament_id, user, round_number, number) as (tournament, table):
        places, before = _checked(table, places), table.places
        if places == before:
            return
        was_running = _cancel_running_match(tournament, table)
        is_correction = table.state == Table.State.DONE
        table.places, table.state = places, Table.State.DONE
        table.save()
        if not is_correction:
            tournament.waiting_since = None
        kind = OrganiserAct.Kind.CORRECT if is_correction else OrganiserAct.Kind.RESULT
        acts.record(tournament, user, kind, table=table, places_before=before)
        lifecycle.store_ranks(tournament)
        if is_correction or was_running:
            _tell(tournament, table, user, "result")


@contextmanager
def _locked_table(
    tournament_id: int, user: User, round_number: int, number: int
) -> Iterator[tuple[Tournament, Table]]:
    """Its match is locked first and then the ladder, as for a move that ends the match."""
    with acts.by_organiser(tournament_id, user) as tournament:
        match_id = find_table(tournament_id, round_number, number).match_id
    with transaction.atomic():
        match = Match.find(match_id, lock=True) if match_id else None
        Ladder.lock(tournament.game)
        with acts.by_organiser(tournament_id, user) as tournament:
            table = find_table(tournament_id, round_number, number)
            if tournament.rated:
                raise Conflict("rated", _("In a rated tournament, only the matches themselves give results."))
            if not takes_results(tournament):
                raise tournament_over()
            is_judged = match and is_moderated(match.status, match.end_reason)
            if is_judged or table.match_id not in (match_id, None):
                raise Conflict("judged", _("A moderator has decided this table’s match."))
            table.match = match if table.match_id else None
            yield tournament, table


def _cancel_running_match(tournament: Tournament, table: Table) -> bool:
    """The caller saves the table."""
    if table.match is None or table.match.status != Status.ACTIVE:
        return False
    finish.cancel(table.match, EndReason.TAKEN_OVER)
    tournament.refresh_from_db()  # The ending has saved it.
    table.match, table.is_paused = None, False
    return True


def _checked(table: Table, places: Places) -> list[int | None]:
    """Without gaps, so that 2, 2, 4 becomes 1, 1, 2."""
    given = sorted({place for place in places if place is not None})
    if len(places) != len(table.players) or any(place < 1 for place in given):
        message = _("Give a place to each of the table’s %(count)d players.")
        raise Invalid("places", message % {"count": len(table.players)})
    return [None if place is None else given.index(place) + 1 for place in places]


def _tell(tournament: Tournament, table: Table, by: User, what: str) -> None:
    players = User.objects.filter(pk__in=table.players).exclude(pk=by.pk)
    notices.tell_all(players, tournament, what, round=table.round, table=table.number)
