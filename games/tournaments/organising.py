"""Creating, starting and calling off a tournament."""

from dataclasses import replace
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import mentions
from accounts.models import User
from config import rate_limits
from config.refusals import Conflict, Forbidden, Invalid
from games import permissions, plain_text
from games.models import Clock, Seat, Terms
from games.services.lobby import admission

from . import lifecycle
from .locking import locked, no_such_tournament, save
from .models import Entrant, Tournament

MAX_NAME_LENGTH = 60
MAX_ROUNDS = 20
DEFAULT_ROUNDS = 5
MAX_UNFINISHED = 10
"""For each organiser."""
MAX_CREATED_PER_HOUR = 30
MAX_NOTICE = timedelta(days=90)
LIFETIME = timedelta(days=30)
"""Of one that waits for its organiser to start it."""
LAST_DAY_OF_EVERY_MONTH = 28


@transaction.atomic
def create(
    user: User,
    name: str,
    terms: Terms,
    system: str,
    *,
    rounds: int | None = None,
    starts_at: datetime | None = None,
    repeat: str = "",
) -> Tournament:
    """The organiser does not enter by this. A round robin ignores `rounds`."""
    organiser = admission.lock_player(user)
    if organiser.is_muted:
        raise Forbidden("muted", _("A moderator has muted you, so you cannot write for now."))
    member = permissions.membership(organiser, terms.group_id) if terms.group_id else None
    if organiser.is_child or (member and not member.may_organise):
        raise Forbidden("not_leader", _("Ask one of your group’s leaders to organise a tournament."))
    terms = terms.checked()
    if terms.goal or terms.faces:
        terms = replace(terms, rated=False)
    if terms.clock == Clock.NONE:
        raise Invalid(
            "needs_clock", _("A tournament needs a clock, or one player could hold up all the others.")
        )
    if system not in Tournament.System.values:
        raise Invalid("no_such_system", _("A tournament is a Swiss or a round robin."))
    if system == Tournament.System.SWISS and rounds is not None and not 1 <= rounds <= MAX_ROUNDS:
        raise Invalid("bad_rounds", _("A Swiss has from 1 to %(limit)d rounds.") % {"limit": MAX_ROUNDS})
    _check_times(organiser, starts_at, repeat)
    name = checked_name(name)
    _check_limits(organiser)
    return Tournament.objects.create(
        name=name,
        organiser=organiser,
        **terms.as_dict(),
        system=system,
        rounds=(rounds or DEFAULT_ROUNDS) if system == Tournament.System.SWISS else None,
        starts_at=starts_at,
        repeat=repeat,
        due_at=starts_at or timezone.now() + LIFETIME,
    )


def checked_name(name: str) -> str:
    name = " ".join(name.split())
    if plain_text.is_blank(name) or len(name) > MAX_NAME_LENGTH or plain_text.CONTROL.search(name):
        message = _("A tournament’s name is plain text of 1 to %(limit)d characters.")
        raise Invalid("bad_name", message % {"limit": MAX_NAME_LENGTH})
    return name


def start(tournament_id: int, user: User) -> None:
    """It may be before its set time. `rounds.advance` then pairs it."""
    with locked(tournament_id) as tournament:
        _require_open_and_own(tournament, user)
        if not lifecycle.begin(tournament):
            raise Conflict("too_few_players", _("A tournament needs at least two players to start."))


def cancel(tournament_id: int, user: User) -> None:
    with locked(tournament_id) as tournament:
        _require_open_and_own(tournament, user)
        lifecycle.call_off(tournament, Tournament.EndReason.BY_ORGANISER)


def cancel_all(
    user: User, reason: Tournament.EndReason = Tournament.EndReason.BY_ORGANISER, among: Q | None = None
) -> None:
    """Call off the open tournaments of an organiser who is going. Running ones need no organiser."""
    waiting = Tournament.objects.filter(among or Q(), organiser=user, status=Tournament.Status.OPEN)
    for tournament_id in list(waiting.values_list("pk", flat=True)):
        with locked(tournament_id) as tournament:
            if tournament.status == Tournament.Status.OPEN:
                lifecycle.call_off(tournament, reason)


def erase_name(user: User) -> None:
    """Before an account is deleted: store its name as an id in the titles that concern it.

    Those are the titles of tournaments that it entered, and of those whose organiser it has played.
    A title that is older than the account cannot have meant it.
    """
    played = user.seats.filter(match__started_at__isnull=False).values("match")
    concerned = Tournament.objects.filter(
        Q(pk__in=Entrant.objects.filter(user=user).values("tournament"))
        | Q(organiser__in=Seat.objects.filter(match__in=played).values("user")),
        created_at__gte=user.date_joined,
    )
    account = User.objects.filter(pk=user.pk)
    for tournament_id, name in list(concerned.values_list("pk", "name")):
        if mentions.add_ids(name, account) != name:
            with locked(tournament_id) as tournament:
                tournament.name = mentions.add_ids(tournament.name, account)
                save(tournament)


def _require_open_and_own(tournament: Tournament, user: User) -> None:
    if not tournament.visible_to(user):
        raise no_such_tournament()
    if tournament.organiser_id != user.pk:
        raise Forbidden("not_organiser", _("Only the tournament’s organiser can do that."))
    if tournament.status != Tournament.Status.OPEN:
        raise Conflict("not_open", _("This tournament has already started, or was called off."))


def _check_times(organiser: User, starts_at: datetime | None, repeat: str) -> None:
    if starts_at and not timezone.now() < starts_at <= timezone.now() + MAX_NOTICE:
        message = _("The start must be in the future, and within %(days)d days.")
        raise Invalid("bad_start", message % {"days": MAX_NOTICE.days})
    if not repeat:
        return
    if not lifecycle.may_repeat(organiser):
        raise Forbidden("not_staff", _("Only staff can make a tournament repeat."))
    if starts_at is None:
        raise Invalid("bad_start", _("A tournament that repeats needs a time to start."))
    if repeat == Tournament.Repeat.MONTHLY and timezone.localtime(starts_at).day > LAST_DAY_OF_EVERY_MONTH:
        raise Invalid(
            "bad_start", _("A monthly tournament must start by the 28th, as every month has that day.")
        )


def _check_limits(organiser: User) -> None:
    unfinished = [Tournament.Status.OPEN, Tournament.Status.ACTIVE]
    if Tournament.objects.filter(organiser=organiser, status__in=unfinished).count() >= MAX_UNFINISHED:
        message = _("You already have %(limit)d tournaments that are open or running.")
        raise Conflict("too_many_tournaments", message % {"limit": MAX_UNFINISHED})
    message = _("You have made a lot of tournaments. Try again in an hour.")
    rate_limits.enforce(
        f"tournaments:{organiser.pk}", MAX_CREATED_PER_HOUR, 3600, "opening_too_fast", message
    )
