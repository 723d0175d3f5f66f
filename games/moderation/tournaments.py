"""What moderators do to tournaments. The change, its audit entry and its notices commit together."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from config.refusals import Conflict
from games.models import Status
from games.services import interventions
from games.tournaments import entering, lifecycle, organising
from games.tournaments.locking import locked, save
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
        tournament.name = organising.checked_name(name)
        save(tournament)


def stop(moderator: User, tournament_id: int, reason: str) -> None:
    """Running matches are voided. Finished ones keep their effect on ratings."""
    with locked(tournament_id) as tournament:
        if tournament.is_over:
            raise Conflict("tournament_over", _("This tournament is over."))
        players = [entrant.user for entrant in tournament.entrants.filter(out="").select_related("user")]
        _record(moderator, tournament, Act.STOP_TOURNAMENT, reason, [tournament.organiser, *players])
        lifecycle.call_off(tournament, Tournament.EndReason.STOPPED, quietly=True)
    # After the commit, since an action on a match locks that first and its tournament second.
    with transaction.atomic():
        for match in interventions.lock_all(tournament.matches.filter(status=Status.ACTIVE)):
            if match.status == Status.ACTIVE:
                interventions.void(match)


def remove(moderator: User, tournament_id: int, reason: str, user_id: int) -> None:
    """Their results stay, but they leave their running matches and any podium."""
    with locked(tournament_id) as tournament:
        entrant = tournament.entrants.filter(user=user_id).exclude(out=Entrant.Out.REMOVED).first()
        if entrant is None:
            raise Conflict("not_entered", _("That player is not in this tournament."))
        _record(moderator, tournament, Act.REMOVE_ENTRANT, reason, [entrant.user], entrant.user)
        entering.take_out(tournament, entrant, Entrant.Out.REMOVED)
        if tournament.status == Tournament.Status.FINISHED:
            lifecycle.store_ranks(tournament)
    entering.leave_matches(tournament)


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
    for user in dict.fromkeys(told):
        lifecycle.tell(user, tournament, act.value, reason=entry.reason)
