"""Entering a tournament, and leaving it."""

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from config.refusals import Conflict, Forbidden
from games import permissions
from games.services.lobby import admission

from . import lifecycle, running_matches
from .locking import locked, no_such_tournament, save, tournament_over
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
        check_room(tournament, 0 if entrant else 1)
        if entrant and entrant.out == Entrant.Out.REMOVED:
            raise Forbidden("removed", _("A moderator removed you from this tournament."))
        if entrant and entrant.out == Entrant.Out.EXCLUDED:
            raise Forbidden("removed", _("The organiser removed you from this tournament."))
        if is_blocked(tournament, player):
            raise Forbidden("blocked", _("This tournament cannot be joined at the moment."))
        enter(tournament, player)
        save(tournament)


def enter(tournament: Tournament, user: User, *, in_person: bool = False) -> Entrant:
    """For a locked tournament, after the checks. The caller saves it."""
    fields = {"out": "", "entered_at": timezone.now(), "in_person": in_person}
    return tournament.entrants.update_or_create(user=user, defaults=fields)[0]


def check_room(tournament: Tournament, newcomers: int) -> None:
    if not tournament.takes_entries:
        raise Conflict("entries_closed", _("This tournament takes no more players."))
    limit = MAX_ENTRANTS[tournament.system]
    if tournament.entrants.exclude(out__in=Entrant.REMOVALS).count() + newcomers > limit:
        raise Conflict(
            "tournament_full", _("This tournament has room for %(limit)d players.") % {"limit": limit}
        )


def is_blocked(tournament: Tournament, user: User) -> bool:
    """A group's tournaments are open to all its members."""
    return not tournament.group_id and tournament.organiser_id in permissions.kept_from(user)


def withdraw(tournament_id: int, user: User, *, by_token: bool = False) -> None:
    """Their results stay, and they resign the matches that they are playing in it."""
    with locked(tournament_id) as tournament:
        if not tournament.visible_to(user):
            raise no_such_tournament()
        entrant = tournament.entrants.filter(user=user, out="").first()
        if entrant is None:
            raise Forbidden("not_entered", _("You are not playing in this tournament."))
        if tournament.is_over:
            raise tournament_over()
        take_out(tournament, entrant, Entrant.Out.WITHDREW)
    running_matches.take_out_leavers(tournament, token_user=user if by_token else None)


def take_out(tournament: Tournament, entrant: Entrant, why: Entrant.Out) -> None:
    """For a locked tournament. The worker then takes them from their matches."""
    if tournament.status == Tournament.Status.OPEN and (
        why not in Entrant.REMOVALS or entrant.user_id is None
    ):
        entrant.delete()
    else:
        entrant.out = why
        entrant.save(update_fields=["out"])
    save(tournament)


def remove_again(tournament_id: int, user_id: int | None) -> None:
    with locked(tournament_id) as tournament:
        for entrant in tournament.entrants.filter(user=user_id):
            take_out(tournament, entrant, Entrant.Out.REMOVED)


def withdraw_from_running(user: User) -> None:
    """For a suspended player, who has left their matches. Open tournaments check them at the start."""
    entries = Entrant.objects.filter(user=user, out="", tournament__status=Tournament.Status.ACTIVE)
    for entrant in list(entries.order_by("tournament")):
        with locked(entrant.tournament_id) as tournament:
            if entries.filter(pk=entrant.pk).exists():
                take_out(tournament, entrant, Entrant.Out.WITHDREW)


def rank_again(user: User) -> None:
    """After a ban has begun or ended, since a banned player holds no place."""
    entries = Entrant.objects.filter(user=user, tournament__round__gt=0)
    for tournament_id in sorted(entries.values_list("tournament", flat=True)):
        with locked(tournament_id) as tournament:
            lifecycle.store_ranks(tournament)
            save(tournament)


def withdraw_all(user: User, among: Q | None = None, *, by_token: bool = False) -> None:
    """From all their tournaments, or those `among`. It also renews the pages that show their name."""
    entered = Tournament.objects.filter(
        among or Q(), pk__in=Entrant.objects.filter(user=user).values("tournament")
    )
    for tournament_id in list(entered.filter(ended_at=None).values_list("pk", flat=True)):
        with locked(tournament_id) as tournament:
            entrant = tournament.entrants.filter(user=user, out="").first()
            if entrant and not tournament.is_over:
                take_out(tournament, entrant, Entrant.Out.WITHDREW)
        running_matches.take_out_leavers(tournament, token_user=user if by_token else None)
    redraw_pages(user)


def redraw_pages(user: User) -> None:
    """Renew the tournaments' pages that show their name."""
    Tournament.objects.filter(entrants__user=user).update(revision=F("revision") + 1)
