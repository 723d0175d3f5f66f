"""The steps around everything that an organiser does: checking their right, and putting it on record."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from config import rate_limits
from config.refusals import Conflict, Forbidden
from games import permissions

from . import notices
from .locking import locked, no_such_tournament, save, tournament_over
from .models import OrganiserAct, Tournament

MAX_PER_HOUR = 2000
MAX_ANNOUNCED_PER_HOUR = 60
"""Of those that every entrant is told of."""


@contextmanager
def by_organiser(tournament_id: int, user: User) -> Iterator[Tournament]:
    """The tournament, locked, if the user runs it."""
    with locked(tournament_id) as tournament:
        require_organiser(tournament, user)
        yield tournament


def require_organiser(tournament: Tournament, user: User) -> None:
    if not tournament.visible_to(user):
        raise no_such_tournament()
    if not tournament.is_run_by(user):
        raise Forbidden("not_organiser", _("Only the tournament’s organiser can do that."))


def require_open(tournament: Tournament) -> None:
    if tournament.status != Tournament.Status.OPEN:
        raise Conflict("not_open", _("This tournament has already started, or was called off."))


def require_running(tournament: Tournament) -> None:
    if tournament.status == Tournament.Status.OPEN:
        raise Conflict("not_started", _("This tournament has not started yet."))
    require_not_over(tournament)


def require_not_over(tournament: Tournament) -> None:
    if tournament.is_over or tournament.end_reason:
        raise tournament_over()


def require_may_write(user: User, group_id: int | None) -> None:
    """Before text that they typed is put before others."""
    if user.is_muted:
        raise Forbidden("muted", _("A moderator has muted you, so you cannot write for now."))
    if user.is_child or (group_id and not permissions.membership(user, group_id).may_organise):
        raise Forbidden("not_leader", _("Ask one of your group’s leaders to organise a tournament."))


def record(tournament: Tournament, user: User, kind: OrganiserAct.Kind, **about: Any) -> None:
    """It also saves the tournament."""
    rate_limits.enforce(f"tournament-acts:{user.pk}", MAX_PER_HOUR, 3600, "acting_too_fast", _too_fast())
    tournament.acts.create(by=user, kind=kind, **about)
    save(tournament)


def announce(tournament: Tournament, user: User, kind: OrganiserAct.Kind) -> None:
    """Record an act that concerns every entrant, and tell them."""
    key = f"tournament-news:{user.pk}"
    rate_limits.enforce(key, MAX_ANNOUNCED_PER_HOUR, 3600, "acting_too_fast", _too_fast())
    record(tournament, user, kind)
    notices.tell_all(notices.players_of(tournament, but=user), tournament, kind.value)


def of(tournament: Tournament) -> QuerySet[OrganiserAct]:
    """Newest first, with what their words need."""
    return tournament.acts.select_related("by", "table", "entrant__user", "entrant__tournament").order_by(
        "-pk"
    )


def _too_fast() -> str:
    return _("You have changed your tournaments very often. Try again in an hour.")
