"""What a tournament does when one of its matches ends, or a moderator changes one."""

from contextlib import AbstractContextManager

from django.utils.translation import gettext as _

from config.refusals import Conflict
from games.models import Match
from games.ratings.models import Ladder

from . import lifecycle
from .locking import locked, save, tournament_over
from .models import Table, Tournament


def _locked(tournament_id: int, game: str) -> AbstractContextManager[Tournament]:
    """The ladder first, even if unrated: a moderator's act may go on to a rated match, and deadlock."""
    Ladder.lock(game)
    return locked(tournament_id)


def match_ended(match: Match) -> None:
    if match.tournament_id:
        with _locked(match.tournament_id, match.game) as tournament:
            tournament.tables.filter(match=match).update(state=Table.State.DONE, is_paused=False)
            tournament.waiting_since = None
            save(tournament)


def result_changed(match: Match) -> None:
    if match.tournament_id:
        with _locked(match.tournament_id, match.game) as tournament:
            # A restored match takes its table back from the one that had replaced it.
            tournament.tables.filter(match__replaced_by=match).update(match=match, state=Table.State.DONE)
            tournament.tables.filter(match=match).update(places=None)  # A moderator has the last word.
            lifecycle.store_ranks(tournament)
            save(tournament)


def is_called_off(match: Match) -> bool:
    return match.tournament is not None and match.tournament.status == Tournament.Status.CANCELLED


def forfeit_undone(new: Match, colour: str) -> None:
    """The new match takes over the table, and reopens the tournament if that was over."""
    if new.origin is None or new.origin.tournament_id is None:
        return
    with _locked(new.origin.tournament_id, new.game) as tournament:
        if tournament.status == Tournament.Status.CANCELLED:
            raise tournament_over()
        others = [seat.user_id for seat in new.seating if not seat.left and seat.colour != colour]
        if tournament.entrants.filter(user__in=others).exclude(out="").exists():
            raise Conflict("player_out", _("Another of its players has since left the tournament."))
        new.tournament = tournament
        table = tournament.tables.filter(match__replaced_by=new)
        table.update(match=new, state=Table.State.PLAYING, places=None)
        if colour:  # The undone forfeit may be why they are out, and they would at once be resigned again.
            tournament.entrants.filter(user=new.seat(colour).user).update(out="")
        if tournament.end_reason in (Tournament.EndReason.FINISHED_EARLY, Tournament.EndReason.UNATTENDED):
            tournament.rounds = tournament.round  # Only this match is left to play.
        if not tournament.is_running:
            lifecycle.reopen(tournament)
        save(tournament)
