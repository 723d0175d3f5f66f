"""Creating a tournament, changing it, starting it and calling it off."""

from dataclasses import replace
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from config import rate_limits
from config.refusals import Conflict, Invalid
from games.services.lobby import admission

from . import acts, entering, lifecycle, series
from .locking import locked
from .models import OrganiserAct, Tournament
from .plans import Plan

MAX_UNFINISHED = 10
"""For each organiser."""
MAX_CREATED_PER_HOUR = 30
MAX_NOTICE = timedelta(days=90)


@transaction.atomic
def create(user: User, plan: Plan) -> Tournament:
    """The organiser does not enter by this."""
    organiser = admission.lock_player(user)
    acts.require_may_write(organiser, plan.terms.group_id)
    plan = plan.checked()
    _check_start(plan.starts_at)
    tournament = Tournament(name=plan.name, organiser=organiser, **plan.columns())
    if plan.repeat:
        series.set_schedule(tournament, organiser, plan.repeat)
    _check_limits(organiser)
    lifecycle.schedule(tournament)
    tournament.save()
    return tournament


def edit(tournament_id: int, user: User, plan: Plan, *, moves_series: bool = False) -> None:
    """Before the start. In a series, a new start is for this date alone, unless it `moves_series`."""
    with acts.by_organiser(tournament_id, user) as tournament:
        acts.require_open(tournament)
        acts.require_may_write(user, tournament.group_id)
        old = Plan.of(tournament)
        plan = replace(plan, terms=replace(plan.terms, group_id=tournament.group_id)).checked()
        if plan == old and not moves_series:
            return
        _check_suits_entrants(tournament, plan)
        for name, value in plan.columns().items():
            setattr(tournament, name, value)
        if plan.starts_at != old.starts_at or plan.at_word != old.at_word:
            _check_start(plan.starts_at)
        if (plan.starts_at, plan.at_word, plan.terms.clock) != (old.starts_at, old.at_word, old.terms.clock):
            lifecycle.schedule(tournament)
        if not plan.repeat:
            series.end(tournament, by=user)
        elif moves_series or plan.repeat != old.repeat or plan.starts_at is None:
            series.set_schedule(tournament, user, plan.repeat)
        if plan.name != old.name:
            series.rename(tournament, plan.name)
        acts.announce(tournament, user, OrganiserAct.Kind.EDIT)


def start(tournament_id: int, user: User) -> None:
    """It may be before its set time. `rounds.advance` then pairs it."""
    with acts.by_organiser(tournament_id, user) as tournament:
        acts.require_open(tournament)
        if not lifecycle.begin(tournament):
            raise Conflict("too_few_players", _("A tournament needs at least two players to start."))
        if tournament.starts_at and timezone.now() < tournament.starts_at:
            acts.announce(tournament, user, OrganiserAct.Kind.START)
        series.open_next(tournament)


def cancel(tournament_id: int, user: User, *, ends_series: bool = False) -> None:
    with acts.by_organiser(tournament_id, user) as tournament:
        acts.require_open(tournament)
        lifecycle.call_off(tournament, Tournament.EndReason.BY_ORGANISER)
        if ends_series:
            series.end(tournament, by=user)
        series.open_next(tournament)


def cancel_all(
    user: User, reason: Tournament.EndReason = Tournament.EndReason.BY_ORGANISER, among: Q | None = None
) -> None:
    """Call off the open tournaments of an organiser who is going. `rounds` sees to the running ones."""
    waiting = Tournament.objects.filter(among or Q(), organiser=user, status=Tournament.Status.OPEN)
    for tournament_id in list(waiting.values_list("pk", flat=True)):
        with locked(tournament_id) as tournament:
            is_stopped = reason == Tournament.EndReason.STOPPED
            if tournament.status != Tournament.Status.OPEN:
                continue
            if is_stopped or not series.hand_over(tournament):
                lifecycle.call_off(tournament, reason)
                series.end(tournament, by=user)


def _check_start(starts_at: datetime | None) -> None:
    if starts_at and not timezone.now() < starts_at <= timezone.now() + MAX_NOTICE:
        message = _("The start must be in the future, and within %(days)d days.")
        raise Invalid("bad_start", message % {"days": MAX_NOTICE.days})


def _check_suits_entrants(tournament: Tournament, plan: Plan) -> None:
    entrants, limit = tournament.entrants.filter(out=""), entering.MAX_ENTRANTS[plan.system]
    if entrants.count() > limit:
        raise Conflict(
            "tournament_full", _("A round robin has at most %(limit)d players.") % {"limit": limit}
        )
    if plan.terms.rated and entrants.filter(in_person=True).exists():
        raise Conflict("has_real_boards", _("It cannot be rated, as some of its players have no screen."))
    if (
        tournament.private
        and not plan.terms.private
        and (tournament.entrants.exists() or tournament.series_id)
    ):
        message = _("It cannot become public, as people may have entered because it was by link only.")
        raise Conflict("stays_private", message)


def _check_limits(organiser: User) -> None:
    unfinished = [Tournament.Status.OPEN, Tournament.Status.ACTIVE]
    if Tournament.objects.filter(organiser=organiser, status__in=unfinished).count() >= MAX_UNFINISHED:
        message = _("You already have %(limit)d tournaments that are open or running.")
        raise Conflict("too_many_tournaments", message % {"limit": MAX_UNFINISHED})
    message = _("You have made a lot of tournaments. Try again in an hour.")
    rate_limits.enforce(
        f"tournaments:{organiser.pk}", MAX_CREATED_PER_HOUR, 3600, "opening_too_fast", message
    )
