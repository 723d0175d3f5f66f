"""A locked tournament's changes of status, and what its players are told."""

from datetime import datetime, timedelta

from django.utils import timezone

from accounts.models import User
from games.models import terms
from games.notifications import outbox, quiet_hours

from .locking import save
from .models import Entrant, Tournament
from .results import Results

_REPEATED_FIELDS = ("name", "organiser", "system", "rounds", "repeat", *terms.NAMES)


def begin(tournament: Tournament) -> bool:
    """False, with no change, if fewer than two of its entrants can play."""
    absent = [each.pk for each in tournament.entrants.select_related("user") if not each.user.has_access]
    if tournament.entrants.filter(out="").exclude(pk__in=absent).count() < 2:
        return False
    tournament.entrants.filter(pk__in=absent, out="").delete()
    tournament.status = Tournament.Status.ACTIVE
    save(tournament)
    open_next(tournament)
    return True


def finish(tournament: Tournament, reason: str = "") -> None:
    tournament.status, tournament.end_reason = Tournament.Status.FINISHED, reason
    tournament.ended_at = timezone.now()
    save(tournament)
    for entrant in store_ranks(tournament):
        if not entrant.out:
            tell(entrant.user, tournament, "finished")


def store_ranks(tournament: Tournament) -> list[Entrant]:
    """For the podium. Whoever scored nothing, forfeited every match or was removed gets no place on it."""
    results = Results(tournament)
    took_part = {
        seat.user for seats in results.seats.values() for seat in seats if seat.has_acted or not seat.left
    }
    for standing in results.standings:
        entrant = results.entrants[standing.player]
        is_placed = standing.points and standing.player in took_part and entrant.out != Entrant.Out.REMOVED
        entrant.rank = standing.rank if is_placed else None
    Entrant.objects.bulk_update(results.entrants.values(), ["rank"])
    return list(results.entrants.values())


def call_off(tournament: Tournament, reason: Tournament.EndReason, *, quietly: bool = False) -> None:
    tournament.status, tournament.end_reason = Tournament.Status.CANCELLED, reason
    tournament.ended_at = timezone.now()
    save(tournament)
    if not quietly:
        for entrant in tournament.entrants.filter(out="").select_related("user"):
            tell(entrant.user, tournament, "cancelled")


def tell(user: User, tournament: Tournament, what: str, **params: object) -> None:
    """The notice leaves the name out, as a moderator may have to change it."""
    about = {"tournament": tournament.pk, "what": what, "title": tournament.catalog_game.title}
    outbox.tell(user, "tournament", about | params, mail=not tournament.is_live or what == "cancelled")


def may_repeat(user: User) -> bool:
    return user.has_access and (user.is_staff or user.has_perm("moderation.moderate"))


def open_next(tournament: Tournament) -> None:
    """Open the next of a series, for the same local time."""
    if not (tournament.repeat and tournament.starts_at and may_repeat(tournament.organiser)):
        return
    start = _one_later(
        timezone.localtime(tournament.starts_at, quiet_hours.zone_of(tournament.organiser)), tournament
    )
    while start <= timezone.now():
        start = _one_later(start, tournament)
    repeated = {name: getattr(tournament, name) for name in _REPEATED_FIELDS}
    Tournament.objects.create(**repeated, starts_at=start, due_at=start)


def _one_later(start: datetime, tournament: Tournament) -> datetime:
    if tournament.repeat == Tournament.Repeat.WEEKLY:
        return start + timedelta(weeks=1)
    # The day can be later than the 28th if the organiser has since moved to another time zone.
    return (start.replace(day=1) + timedelta(days=32)).replace(day=min(start.day, 28))
