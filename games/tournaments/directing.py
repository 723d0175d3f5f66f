"""What an organiser does to a running tournament as a whole. `rounds.advance` then carries it out."""

from django.utils.translation import gettext as _

from accounts.models import User
from config.refusals import Conflict

from . import acts
from .locking import save
from .models import OrganiserAct, Table, Tournament


def pause(tournament_id: int, user: User) -> None:
    """Its matches stand still, and no round starts."""
    with acts.by_organiser(tournament_id, user) as tournament:
        set_paused(tournament, paused=True)
        acts.announce(tournament, user, OrganiserAct.Kind.PAUSE)


def resume(tournament_id: int, user: User) -> None:
    with acts.by_organiser(tournament_id, user) as tournament:
        set_paused(tournament, paused=False)
        acts.announce(tournament, user, OrganiserAct.Kind.RESUME)


def set_paused(tournament: Tournament, *, paused: bool) -> None:
    """For a locked tournament. The caller saves it."""
    acts.require_running(tournament)
    if tournament.paused == paused:
        message = _("This tournament is already paused.") if paused else _("This tournament is not paused.")
        raise Conflict("no_change", message)
    tournament.paused, tournament.waiting_since = paused, None


def call_round(tournament_id: int, user: User) -> None:
    with acts.by_organiser(tournament_id, user) as tournament:
        acts.require_running(tournament)
        if not tournament.at_word:
            raise Conflict("not_at_word", _("This tournament’s rounds start by themselves."))
        if tournament.paused:
            raise Conflict("paused", _("This tournament is paused."))
        if tournament.tables.filter(round__lte=tournament.round).exclude(state=Table.State.DONE).exists():
            raise Conflict("round_not_over", _("Some tables of this round have no result yet."))
        tournament.is_round_called, tournament.waiting_since = True, None
        save(tournament)


def finish(tournament_id: int, user: User) -> None:
    """Running matches are decided by the rules' own count, and the podium stands as it then is."""
    with acts.by_organiser(tournament_id, user) as tournament:
        acts.require_running(tournament)
        tournament.end_reason = Tournament.EndReason.FINISHED_EARLY
        acts.record(tournament, user, OrganiserAct.Kind.FINISH)
