"""What moderators do to tournaments. The change, its audit entry and its notices commit together."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from config.refusals import Conflict
from games.models import Status
from games.ratings.models import Ladder
from games.services import interventions
from games.tournaments import (
    directing,
    entering,
    lifecycle,
    notices,
    organising,
    plans,
    running_matches,
    series,
    undoing,
)
from games.tournaments.locking import locked, save, tournament_over
from games.tournaments.models import Entrant, Tournament

from . import audit, rights
from .models import Act


def authorise(moderator: User, tournament: Tournament) -> bool:
    """Organising it is no part in it, since staff organise the site's own tournaments."""
    entered = tournament.entrants.filter(user=moderator).exists()
    reported = rights.reported_by(moderator).filter(pk=tournament.organiser_id).exists()
    return rights.authorise(moderator, involved=entered or reported)


def rename(moderator: User, tournament_id: int, reason: str, name: str) -> None:
    with locked(tournament_id) as tournament:
        _record(moderator, tournament, Act.RENAME_TOURNAMENT, reason, [tournament.organiser])
        series.rename(tournament, plans.checked_name(name))


def stop(moderator: User, tournament_id: int, reason: str) -> None:
    """Running matches are voided. Finished ones keep their effect on ratings. Its series ends too."""
    with locked(tournament_id) as tournament:
        if tournament.is_over:
            raise tournament_over()
        _record(moderator, tournament, Act.STOP_TOURNAMENT, reason, _everyone(tournament))
        lifecycle.call_off(tournament, Tournament.EndReason.STOPPED, quietly=True)
        series.end(tournament)
    if tournament.series:
        organising.cancel_all(
            tournament.series.latest.organiser, Tournament.EndReason.STOPPED, Q(series=tournament.series)
        )
    # After the commit, since an action on a match locks that first and its tournament second.
    with transaction.atomic():
        for match in interventions.lock_all(tournament.matches.filter(status=Status.ACTIVE)):
            if match.status == Status.ACTIVE:
                interventions.void(match)


def remove(moderator: User, tournament_id: int, reason: str, player: int) -> None:
    """Their results stay, but they leave their running matches and any podium."""
    with locked(tournament_id) as tournament:
        entrant = tournament.entrants.filter(Entrant.among([player])).exclude(out=Entrant.Out.REMOVED).first()
        if entrant is None:
            raise Conflict("not_entered", _("That player is not in this tournament."))
        told = [entrant.user] if entrant.user else []
        _record(moderator, tournament, Act.REMOVE_ENTRANT, reason, told, entrant.user)
        entrant.nickname = ""  # A typed name may be the reason.
        entrant.save()
        entering.take_out(tournament, entrant, Entrant.Out.REMOVED)
        lifecycle.store_ranks(tournament)
    running_matches.take_out_leavers(tournament)


def resume(moderator: User, tournament_id: int, reason: str) -> None:
    with locked(tournament_id) as tournament:
        directing.set_paused(tournament, paused=False)
        _record(moderator, tournament, Act.RESUME_TOURNAMENT, reason, _everyone(tournament))
        save(tournament)
    running_matches.follow_pause(tournament)


@transaction.atomic
def undo(moderator: User, tournament_id: int, reason: str, act_id: int) -> None:
    """A removal, an entered result or an early finish."""
    counted = undoing.lock_counted_matches(tournament_id)
    Ladder.lock(Tournament.objects.get(pk=tournament_id).game)
    with locked(tournament_id) as tournament:
        _record(moderator, tournament, Act.UNDO_ORGANISER, reason, _everyone(tournament))
        undoing.undo(tournament, act_id, moderator, counted)


def _everyone(tournament: Tournament) -> list[User]:
    return [tournament.organiser, *notices.players_of(tournament)]


def _record(
    moderator: User,
    tournament: Tournament,
    act: Act,
    reason: str,
    told: list[User],
    player: User | None = None,
) -> None:
    own_case = authorise(moderator, tournament)
    player = player or tournament.organiser
    entry = audit.record(moderator, act, reason, player=player, own_case=own_case, tournament=tournament)
    notices.tell_all(told, tournament, act.value, reason=entry.reason)
